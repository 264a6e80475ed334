import { existsSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { againstControl, controlKey } from "../judge/control.ts";
import { combineRepeats, totalsOf } from "../judge/repeats.ts";
import { SCRIPTED } from "../model/model.ts";
import { settingArgs } from "../plan/args.ts";
import { cellId, notApplicable, type PlannedCell, unrun } from "../plan/cells.ts";
import { type RunOptions, withDefaults } from "../plan/options.ts";
import type { Plan } from "../plan/plan.ts";
import { type CellResult, CONTROL, isUnsettled } from "../results/schema.ts";
import { messageOf } from "../support/errors.ts";
import { type Attempt, runAttempt } from "./attempt.ts";
import { againstClaim } from "./claim.ts";
import type { RunContext } from "./context.ts";
import { equipmentFor, fingerprintOf, type Supplies } from "./equip.ts";

export interface Schedule {
  plan: Plan;
  options: RunOptions;
  supplies: Supplies;
  context: RunContext;
  /** The cells of the run that is resumed, by id. */
  earlier: Map<string, CellResult>;
  /** Takes each cell's final result as it ends. */
  settle(result: CellResult): Promise<void>;
}

/** Runs the plan's cells. Returns whether `--max-cost` kept any from running. */
export async function runCells({
  plan,
  options,
  supplies,
  context,
  earlier,
  settle,
}: Schedule): Promise<boolean> {
  const { jobs, attempts, repeat } = withDefaults(options);
  const inSlot = pLimit(jobs);
  // One more cell than there are jobs is under way, so that planting and scanning overlap with running agents.
  const underWay = pLimit(options.maxCost ? jobs : jobs + 1);
  let spent = 0;
  let overBudget = false;

  function hindrance(cell: PlannedCell): string | undefined {
    if (context.signal.aborted) return `${messageOf(context.signal.reason)} This cell had not started.`;
    if (cell.model === SCRIPTED || spent < (options.maxCost ?? Infinity)) return undefined;
    overBudget = true;
    return `The run reached --max-cost ${options.maxCost} before this cell.`;
  }

  /** One measurement: attempts until one is conclusive. */
  async function measure(cell: PlannedCell, folder: string): Promise<Attempt> {
    const made: Attempt[] = [];
    for (
      let number = 1;
      made.length < attempts && (made.at(-1)?.retry ?? true) && !hindrance(cell);
      number++
    ) {
      const evidence = `${folder}/${cellId(cell)}/${number}`;
      if (existsSync(join(context.folder, evidence))) continue;
      const attempt = await runAttempt(cell, equipmentFor(cell, supplies), context, evidence, inSlot);
      spent += attempt.result.usage?.costUsd ?? 0;
      made.push(attempt);
    }
    const last = made.at(-1) ?? {
      result: unrun(cell, "inconclusive", hindrance(cell) ?? ""),
      retry: false,
      reacted: false,
    };
    return { ...last, result: { ...last.result, ...totalsOf(made.map(({ result }) => result)) } };
  }

  const probes = new Map<PlannedCell, Promise<Attempt>>();
  function probeFor({ subject, release }: PlannedCell): Promise<Attempt> | undefined {
    const probe = plan.probes.find(
      (each) => each.subject === subject && each.release === release && !notApplicable(each),
    );
    if (probe && !probes.has(probe)) probes.set(probe, measure(probe, "claims"));
    return probe && probes.get(probe);
  }

  async function resultOf(cell: PlannedCell): Promise<CellResult> {
    const lacking = notApplicable(cell);
    if (lacking) return unrun(cell, "n/a", lacking);
    const fingerprint = fingerprintOf(cell, equipmentFor(cell, supplies), repeat);
    const stored = earlier.get(cellId(cell));
    if (stored?.fingerprint === fingerprint && !isUnsettled(stored)) return stored;

    options.onEvent?.({ type: "started", cell: unrun(cell, "inconclusive", "It is running.") });
    const probe = await probeFor(cell);
    const runs: [CellResult, ...CellResult[]] = [(await measure(cell, "cells")).result];
    while (runs.length < repeat && runs[0].verdict !== "n/a")
      runs.push((await measure(cell, "cells")).result);
    const result = againstClaim(combineRepeats(runs), probe);
    return {
      ...result,
      fingerprint,
      reproduce: [
        ...result.reproduce,
        ...settingArgs({ ...options, ...(cell.model === SCRIPTED && { upstream: undefined }) }),
      ],
    };
  }

  const controls = new Map<string, Promise<CellResult>>();
  const outcomes = await Promise.allSettled(
    plan.cells.map(async (cell) => {
      const key = controlKey(unrun(cell, "n/a", ""));
      const own = underWay(() => resultOf(cell));
      if (cell.subject.name === CONTROL) controls.set(key, own);
      const [result, control] = await Promise.all([own, controls.get(key)]);
      await settle(control && control !== result ? againstControl(result, control) : result);
    }),
  );
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  return overBudget;
}
