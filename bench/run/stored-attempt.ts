import type { CellResult, VerdictSource } from "../core/results.ts";
import { failedAttempt, type JudgedAttempt, judgeAttempt } from "../judge/cell.ts";
import { readObservation } from "../results/observations.ts";
import { messageOf, UsageError } from "../support/errors.ts";

/** Judges an attempt of the run in `folder` from its stored observation. `blank` is its cell without a verdict. */
export async function storedAttempt(
  folder: string,
  blank: CellResult,
  { evidence, failure }: VerdictSource,
): Promise<JudgedAttempt> {
  if (failure !== undefined) return failedAttempt(blank, failure, evidence);
  try {
    return judgeAttempt(blank, await readObservation(folder, evidence), evidence);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return failedAttempt(blank, `It cannot be judged again, because ${messageOf(error)}.`, evidence);
  }
}
