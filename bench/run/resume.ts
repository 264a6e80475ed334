import { type CellResult, isUnsettled } from "../core/results.ts";
import type { JudgedAttempt } from "../judge/cell.ts";
import { totalsOf } from "../judge/repeats.ts";
import { blankResult, type PlannedCell } from "../plan/cells.ts";
import { storedAttempt } from "./stored-attempt.ts";

/** The run that is resumed. It has no cells in a new run. */
export interface EarlierRun {
  cells: ReadonlyMap<string, CellResult>;
  /** Whether it ended before all its attempts were made. */
  wasCut: boolean;
}

/** A leak stands even if some of its repeats never ran, but its rate does not. */
export function isFinished(cell: CellResult, { wasCut }: EarlierRun): boolean {
  return !isUnsettled(cell) && !(wasCut && cell.repeat && cell.repeat.judged < cell.repeat.runs);
}

/** The repeats of an unfinished cell that need not run again. The first carries what the whole cell has cost so far. */
export async function settledRepeats(
  folder: string,
  planned: PlannedCell,
  stored: CellResult,
): Promise<JudgedAttempt[]> {
  const blank = blankResult(planned, "inconclusive", "");
  const attempts = await Promise.all(
    (stored.judgedFrom?.runs ?? []).map((source) => storedAttempt(folder, blank, source)),
  );
  const [first, ...others] = attempts.filter(({ result }) => !isUnsettled(result));
  return first
    ? [{ ...first, result: { ...first.result, hosts: stored.hosts, ...totalsOf([stored]) } }, ...others]
    : [];
}
