import type { CellResult, VerdictSource } from "../core/results.ts";
import type { CellAttempts, ObservedAttempt } from "../judge/cell.ts";
import { readObservation } from "../results/observations.ts";
import { messageOf, UsageError } from "../support/errors.ts";

/** The attempts behind a cell of the run in `folder`, if it names any. `blank` is the cell without a verdict. */
export async function storedAttempts(
  folder: string,
  { judgedFrom }: CellResult,
  blank: CellResult,
): Promise<CellAttempts | undefined> {
  const { runs = [], twin, claim } = judgedFrom ?? {};
  const [first, ...others] = await Promise.all(runs.map((each) => storedAttempt(folder, blank, each)));
  if (!first) return undefined;
  return {
    runs: [first, ...others],
    twin: twin && (await storedAttempt(folder, blank, twin)),
    claim: claim && (await storedAttempt(folder, { ...blank, case: claim.case }, claim)),
  };
}

async function storedAttempt(
  folder: string,
  blank: CellResult,
  { evidence, failure }: VerdictSource,
): Promise<ObservedAttempt> {
  if (failure !== undefined) return { blank, source: { evidence, failure } };
  try {
    return { blank, source: { evidence }, seen: await readObservation(folder, evidence) };
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return {
      blank,
      source: { evidence, failure: `It cannot be judged again, because ${messageOf(error)}.` },
    };
  }
}
