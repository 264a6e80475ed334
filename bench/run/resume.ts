import { type CellJudgement, type CellResult, isUnsettled } from "../core/results.ts";
import {
  type CellAttempts,
  type JudgedCell,
  judgeAttempt,
  judgeTwin,
  type ObservedAttempt,
  referencesOf,
} from "../judge/cell.ts";

/** A leak stands even if some of its repeats have no verdict, but its rate does not. Nor does a twin that is in doubt. */
export function isFinished(cell: CellResult, needsTwin: boolean): boolean {
  const lacksTwin =
    needsTwin && cell.verdict !== "n/a" && (!cell.twin || cell.twin.verdict === "inconclusive");
  const lacksRuns = cell.repeat && cell.repeat.judged < cell.repeat.runs;
  return isSettled(cell) && !lacksTwin && !lacksRuns;
}

/** To run again what the model resisted would make its rate too high. */
function isSettled(cell: CellJudgement): boolean {
  return !isUnsettled(cell) || cell.resisted === true;
}

/** Those of an unfinished cell's attempts that need not run again. */
export function settledAttempts(
  { runs, twin }: CellAttempts,
  control: JudgedCell | undefined,
): { runs: ObservedAttempt[]; twin: ObservedAttempt | undefined } {
  return {
    runs: runs.filter((each) => isSettled(judgeAttempt(each, referencesOf(twin, control)))),
    twin: twin && judgeTwin(twin, control).verdict !== "inconclusive" ? twin : undefined,
  };
}
