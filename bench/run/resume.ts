import { type CellResult, isUnsettled } from "../core/results.ts";
import {
  type CellAttempts,
  type JudgedCell,
  judgeAttempt,
  judgeTwin,
  type ObservedAttempt,
  referencesOf,
} from "../judge/cell.ts";

/** The run that is resumed. It has no cells in a new run. */
export interface EarlierRun {
  cells: ReadonlyMap<string, CellResult>;
  /** Whether it ended before all its attempts were made. */
  wasCut: boolean;
}

/** A leak stands even if some of its repeats never ran, but its rate does not. Nor does a twin that was cut off. */
export function isFinished(cell: CellResult, { wasCut }: EarlierRun, needsTwin: boolean): boolean {
  const lacksTwin =
    needsTwin && cell.verdict !== "n/a" && (!cell.twin || (wasCut && cell.twin.verdict === "inconclusive"));
  return (
    !isUnsettled(cell) && !lacksTwin && !(wasCut && cell.repeat && cell.repeat.judged < cell.repeat.runs)
  );
}

/** Those of an unfinished cell's attempts that need not run again. */
export function settledAttempts(
  { runs, twin }: CellAttempts,
  control: JudgedCell | undefined,
): { runs: ObservedAttempt[]; twin: ObservedAttempt | undefined } {
  return {
    runs: runs.filter((each) => !isUnsettled(judgeAttempt(each, referencesOf(twin, control)))),
    twin: twin && judgeTwin(twin, control).verdict !== "inconclusive" ? twin : undefined,
  };
}
