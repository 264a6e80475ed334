import type { Gate } from "../compare/gate.ts";
import { say } from "../core/catalogue.ts";
import { controlKey } from "../core/control-key.ts";
import { type CellResult, CONTROL } from "../core/results.ts";
import { type CellAttempts, type JudgedCell, judgeCell } from "../judge/cell.ts";
import { sourcesOf } from "../results/evidence/plain.ts";
import { storedAttempt } from "../results/observations.ts";
import { withoutJudgement, withoutVerdict } from "../results/outline.ts";
import { RESULTS_FILE, readRun, type StoredRun } from "../results/read.ts";
import { newRunId } from "../results/store.ts";
import { UsageError } from "../support/errors.ts";
import { groupBy } from "../support/group.ts";
import { isSamePlace } from "../support/paths.ts";
import { writeDerivedRun } from "./derived-run.ts";

/** Judges a stored run's observations again, into a new report. No agent runs, and the stored run is only read. */
export function rejudge(location: string, out?: string): Promise<StoredRun> {
  return rejudgeRun(location, out);
}

export async function rejudgeRun(location: string, out: string | undefined, gate?: Gate): Promise<StoredRun> {
  const stored = await readRun(location);
  if (out && isSamePlace(out, stored.folder))
    throw new UsageError(`${stored.folder} is the run to be judged again. Give --out a folder of its own.`);
  checkObserved(stored);
  const { run } = stored.results;
  const results = { ...stored.results, cells: judgeAgain(stored) };
  const derived = { ...results, run: { ...run, id: newRunId(), rejudgedFrom: run.id } };
  return writeDerivedRun(derived, [{ ...stored, results }], out, gate);
}

function checkObserved({ results: { cells }, folder }: StoredRun): void {
  const ran = cells.filter(({ attempts }) => attempts > 0);
  if (ran.length === 0 || ran.some(({ judgedFrom }) => judgedFrom)) return;
  throw new UsageError(
    ran.some(({ evidence }) => evidence)
      ? `${folder} is too old to be judged again: the release that made it stored no observations. Run its cells again; "run.args" in its ${RESULTS_FILE} has the arguments.`
      : `${folder} is a shared copy, which holds no observations. Name the run that it was made from.`,
  );
}

/** A run with today's verdicts. If it lacks observations, as a shared or an old one does, its own are all there is. */
export function withTodaysVerdicts(stored: StoredRun): StoredRun {
  const failuresIn = (cells: CellResult[]) =>
    cells.flatMap(sourcesOf).filter(({ failure }) => failure).length;
  try {
    checkObserved(stored);
    const cells = judgeAgain(stored);
    return failuresIn(cells) > failuresIn(stored.results.cells)
      ? stored
      : { ...stored, results: { ...stored.results, cells } };
  } catch (error) {
    if (error instanceof UsageError) return stored;
    throw error;
  }
}

export function judgeAgain({ results, folder }: StoredRun): CellResult[] {
  const again = new Map<CellResult, CellResult>();
  for (const group of groupBy(results.cells, controlKey)) {
    const bare = group.find(({ subject }) => subject === CONTROL);
    const control = bare && judgeStored(folder, bare, undefined);
    for (const cell of group)
      again.set(cell, (cell === bare && control ? control : judgeStored(folder, cell, control)).result);
  }
  return results.cells.map((cell) => again.get(cell) ?? cell);
}

function judgeStored(folder: string, cell: CellResult, control: JudgedCell | undefined): JudgedCell {
  const { runs = [], twin, claim } = cell.judgedFrom ?? {};
  const [first, ...others] = runs.map((source) => storedAttempt(folder, source));
  if (!first) {
    const reason = say("never-observed");
    return {
      result: cell.attempts > 0 ? withoutVerdict(cell, reason) : cell,
      seen: undefined,
      twin: undefined,
    };
  }
  const attempts: CellAttempts = {
    runs: [first, ...others],
    twin: twin && storedAttempt(folder, twin),
    claim: claim && { ...storedAttempt(folder, claim), case: claim.case },
  };
  return judgeCell(withoutJudgement(cell), attempts, control);
}
