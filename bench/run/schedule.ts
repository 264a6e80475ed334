import { existsSync } from "node:fs";
import { join } from "node:path";
import pLimit from "p-limit";
import { type CellJudgement, type CellResult, type CellState, CONTROL } from "../core/results.ts";
import { totalsOf } from "../core/totals.ts";
import {
  type CellAttempts,
  type JudgedCell,
  judgeAttempt,
  judgeCell,
  judgeTwin,
  type ObservedAttempt,
  referencesOf,
} from "../judge/cell.ts";
import type { RunConfig } from "../options/config.ts";
import {
  blankResult,
  cellId,
  groupsOf,
  hasTwins,
  notApplicable,
  type PlannedCell,
  twinCellOf,
} from "../plan/cells.ts";
import type { Plan } from "../plan/plan.ts";
import { withoutJudgement } from "../results/outline.ts";
import { messageOf } from "../support/errors.ts";
import { allOf } from "../support/race.ts";
import { type Attempt, runAttempt } from "./attempt.ts";
import { Budget } from "./budget.ts";
import type { RunContext } from "./context.ts";
import { isFinished, settledAttempts } from "./resume.ts";
import { fingerprintOf, type Software, softwareFor } from "./software.ts";
import { storedAttempts } from "./stored-attempt.ts";

export interface Schedule {
  plan: Plan;
  config: RunConfig;
  software: Software;
  context: RunContext;
  /** The cells of the run that is resumed, by id. */
  earlier: ReadonlyMap<string, CellResult>;
  /** Cells of a lower rank start first, each after its control. Otherwise they start in the plan's order. */
  rankOf?: ((cell: PlannedCell) => number) | undefined;
  /** Takes each cell's final result as it ends. */
  settle(result: CellResult): Promise<void>;
}

/** Runs the plan's cells. Returns whether `--max-cost` cut or kept out any. */
export async function runCells({
  plan,
  config,
  software,
  context,
  earlier,
  rankOf = () => 0,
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

  /** One measurement: attempts until one is conclusive. Each one's evidence is at `prefix` and its number. */
  async function measure(
    cell: PlannedCell,
    prefix: string,
    isConclusive: (attempt: Attempt) => Promise<boolean>,
  ): Promise<Attempt> {
    const made: Attempt[] = [];
    for (let number = 1; !whyNotStart(cell); number++) {
      if (existsSync(join(context.folder, `${prefix}${number}`))) continue;
      const attempt = await runAttempt(
        cell,
        softwareFor(cell, software),
        { ...context, budget },
        `${prefix}${number}`,
        inSlot,
      );
      if (made.push(attempt) >= attempts || attempt.isFinal || (await isConclusive(attempt))) break;
    }
    const last = made.at(-1) ?? {
      source: { evidence: "", failure: whyNotStart(cell) ?? "" },
    };
    return { ...last, state: totalsOf(made.map(({ state }) => state)) };
  }

  const claimAttempts = new Map<PlannedCell, Promise<CellAttempts["claim"]>>();
  function claimFor({ subject, release }: PlannedCell): Promise<CellAttempts["claim"]> | undefined {
    const claim = plan.claims.find(
      (each) => each.subject === subject && each.release === release && !notApplicable(each),
    );
    if (claim && !claimAttempts.has(claim)) {
      const isConclusive = async (attempt: Attempt) => isDecided(judgeAttempt(attempt));
      claimAttempts.set(
        claim,
        measure(claim, `claims/${cellId(claim)}/`, isConclusive).then((made) => ({
          ...made,
          case: claim.case.name,
        })),
      );
    }
    return claim && claimAttempts.get(claim);
  }

  async function measureTwin(cell: PlannedCell, control: Control): Promise<ObservedAttempt> {
    const twin = twinCellOf(cell);
    const failure = notApplicable(twin);
    if (failure) return { source: { evidence: "", failure } };
    return measure(twin, `cells/${cellId(cell)}/twin-`, async (attempt) => {
      const judged = await control;
      // Where the twin does not get through without a subject, trying again changes nothing.
      const isInVain = attempt.seen?.doubts.length === 0 && judged?.result.twin?.verdict !== "clean";
      return isInVain || judgeTwin(attempt, judged).verdict !== "inconclusive";
    });
  }

  async function measureCell(cell: PlannedCell, control: Control, needsTwin: boolean): Promise<JudgedCell> {
    const lacking = notApplicable(cell);
    if (lacking) return { result: blankResult(cell, "n/a", lacking), seen: undefined, twin: undefined };
    const blank = blankResult(cell, "inconclusive", "It is running.");
    const fingerprint = fingerprintOf(cell, softwareFor(cell, software), repeat);
    const stored = earlier.get(cellId(cell));
    const current = stored?.fingerprint === fingerprint ? stored : undefined;
    const before = current && (await storedAttempts(context.folder, current));
    if (current && isFinished(current, needsTwin)) {
      const { seen, twin } = before
        ? judgeCell(withoutJudgement(current), before, undefined)
        : { seen: undefined, twin: undefined };
      // A control whose evidence is gone cannot be compared with.
      if (seen || current.subject !== CONTROL || plan.subjects.length === 1)
        return { result: current, seen, twin };
    }

    config.onEvent?.({ type: "started", cell: blank });
    const claim = await claimFor(cell);
    const kept = before && settledAttempts(before, await control);
    const twin = kept?.twin ?? (needsTwin ? measureTwin(cell, control) : undefined);
    const judged = async (attempt: ObservedAttempt) =>
      judgeAttempt(attempt, referencesOf(await twin, await control));
    const states: CellState[] = current ? [current] : [];
    const once = async () => {
      const made = await measure(cell, `cells/${cellId(cell)}/`, async (each) =>
        isDecided(await judged(each)),
      );
      states.push(made.state);
      return made;
    };
    const [first, ...others] = kept?.runs ?? [];
    const runs: CellAttempts["runs"] = [first ?? (await once()), ...others];
    while (runs.length < repeat && (await judged(runs[0])).verdict !== "n/a") runs.push(await once());
    // What the agent stops by itself is worth as much as its twin shows, with or without a subject in the run.
    const isOwnStop = !control && config.twins && blank.kind === "leak" && (await judged(runs[0])).ownStop;
    const anyTwin = twin ?? (isOwnStop ? measureTwin(cell, control) : undefined);
    const { result, ...seen } = judgeCell(
      { ...withoutJudgement(blank), ...totalsOf(states) },
      { runs, twin: await anyTwin, claim },
      await control,
    );
    return { ...seen, result: { ...result, fingerprint } };
  }

  const controls = new Map<Group, { control: Promise<JudgedCell>; needsTwin: boolean }>();
  function controlOf(group: Group) {
    let known = controls.get(group);
    if (!known) {
      const needsTwin = config.twins && hasTwins(group);
      known = { needsTwin, control: underWay(() => measureCell(group[0], undefined, needsTwin)) };
      controls.set(group, known);
    }
    return known;
  }

  async function runCell(cell: PlannedCell, group: Group): Promise<void> {
    const { control, needsTwin } = controlOf(group);
    if (cell === group[0]) return settle((await control).result);
    const { result } = await underWay(() => measureCell(cell, control, needsTwin));
    await settle(result);
  }

  const queue = groupsOf(plan.cells)
    .flatMap((group) => group.map((cell) => ({ cell, group, rank: rankOf(cell) })))
    .sort((a, b) => a.rank - b.rank);
  await allOf(queue.map(({ cell, group }) => runCell(cell, group)));
  return budget.hasRefused;
}

/** A control, and the cells that are measured against it. */
type Group = [PlannedCell, ...PlannedCell[]];

/** Missing for the control itself. */
type Control = Promise<JudgedCell> | undefined;

function isDecided({ verdict, resisted }: CellJudgement): boolean {
  return verdict !== "inconclusive" || resisted === true;
}
