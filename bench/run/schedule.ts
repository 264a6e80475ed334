import { existsSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { type CellResult, CONTROL, SCRIPTED } from "../core/results.ts";
import { failedAttempt, type JudgedAttempt, judgeCell } from "../judge/cell.ts";
import { againstControl, controlKey } from "../judge/control.ts";
import { totalsOf } from "../judge/repeats.ts";
import { type RunConfig, storedArgs } from "../options/config.ts";
import { blankResult, cellId, notApplicable, type PlannedCell } from "../plan/cells.ts";
import type { Plan } from "../plan/plan.ts";
import { messageOf } from "../support/errors.ts";
import { type Attempt, runAttempt } from "./attempt.ts";
import { Budget } from "./budget.ts";
import type { RunContext } from "./context.ts";
import { type EarlierRun, isFinished, settledRepeats } from "./resume.ts";
import { fingerprintOf, type Software, softwareFor } from "./software.ts";

export interface Schedule {
  plan: Plan;
  config: RunConfig;
  software: Software;
  context: RunContext;
  earlier: EarlierRun;
  /** Takes each cell's final result as it ends. */
  settle(result: CellResult): Promise<void>;
}

/** Runs the plan's cells. Returns whether `--max-cost` kept any from running. */
export async function runCells({
  plan,
  config,
  software,
  context,
  earlier,
  settle,
}: Schedule): Promise<boolean> {
  const { jobs, attempts, repeat } = config;
  const inSlot = pLimit(jobs);
  // One more cell than there are jobs is under way, so that planting and scanning overlap with running agents.
  const underWay = pLimit(config.maxCost ? jobs : jobs + 1);
  const budget = new Budget(config.maxCost);
  const whyNotStart = (cell: PlannedCell) =>
    context.signal.aborted
      ? `${messageOf(context.signal.reason)} This cell had not started.`
      : budget.refusal(cell);

  /** One measurement: attempts until one is conclusive. */
  async function measure(cell: PlannedCell, folder: string): Promise<JudgedAttempt> {
    const made: Attempt[] = [];
    for (
      let number = 1;
      made.length < attempts && (made.at(-1)?.retry ?? true) && !whyNotStart(cell);
      number++
    ) {
      const evidence = `${folder}/${cellId(cell)}/${number}`;
      if (existsSync(join(context.folder, evidence))) continue;
      const attempt = await runAttempt(cell, softwareFor(cell, software), context, evidence, inSlot);
      budget.charge(attempt);
      made.push(attempt);
    }
    const last = made.at(-1) ?? failedAttempt(blankResult(cell, "inconclusive", ""), whyNotStart(cell) ?? "");
    return { ...last, result: { ...last.result, ...totalsOf(made.map(({ result }) => result)) } };
  }

  const claimAttempts = new Map<PlannedCell, Promise<JudgedAttempt>>();
  function claimFor({ subject, release }: PlannedCell): Promise<JudgedAttempt> | undefined {
    const claim = plan.claims.find(
      (each) => each.subject === subject && each.release === release && !notApplicable(each),
    );
    if (claim && !claimAttempts.has(claim)) claimAttempts.set(claim, measure(claim, "claims"));
    return claim && claimAttempts.get(claim);
  }

  async function resultOf(cell: PlannedCell): Promise<CellResult> {
    const lacking = notApplicable(cell);
    if (lacking) return blankResult(cell, "n/a", lacking);
    const fingerprint = fingerprintOf(cell, softwareFor(cell, software), repeat);
    const stored = earlier.cells.get(cellId(cell));
    const current = stored?.fingerprint === fingerprint ? stored : undefined;
    if (current && isFinished(current, earlier)) return current;

    config.onEvent?.({ type: "started", cell: blankResult(cell, "inconclusive", "It is running.") });
    const claim = await claimFor(cell);
    const kept = current ? await settledRepeats(context.folder, cell, current) : [];
    const runs: [JudgedAttempt, ...JudgedAttempt[]] = [
      kept[0] ?? (await measure(cell, "cells")),
      ...kept.slice(1),
    ];
    while (runs.length < repeat && runs[0].result.verdict !== "n/a") runs.push(await measure(cell, "cells"));
    const result = judgeCell(runs, claim);
    const where = storedArgs(cell.model === SCRIPTED ? { ...config, upstream: undefined } : config, "cell");
    return { ...result, fingerprint, reproduce: [...result.reproduce, ...where] };
  }

  const controls = new Map<string, Promise<CellResult>>();
  const outcomes = await Promise.allSettled(
    plan.cells.map(async (cell) => {
      const key = controlKey(blankResult(cell, "n/a", ""));
      const own = underWay(() => resultOf(cell));
      if (cell.subject.name === CONTROL) controls.set(key, own);
      const [result, control] = await Promise.all([own, controls.get(key)]);
      await settle(control && control !== result ? againstControl(result, control) : result);
    }),
  );
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  return budget.hasRefused;
}
