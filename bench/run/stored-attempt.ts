import type { CellResult, VerdictSource } from "../core/results.ts";
import type { CellAttempts, ObservedAttempt } from "../judge/cell.ts";
import { readObservation } from "../results/observations.ts";
import { messageOf, UsageError } from "../support/errors.ts";

/** The attempts behind a cell of the run in `folder`, if it names any. */
export async function storedAttempts(
  folder: string,
  { judgedFrom }: CellResult,
): Promise<CellAttempts | undefined> {
  const { runs = [], twin, claim } = judgedFrom ?? {};
  const [first, ...others] = await Promise.all(runs.map((each) => storedAttempt(folder, each)));
  if (!first) return undefined;
  return {
    runs: [first, ...others],
    twin: twin && (await storedAttempt(folder, twin)),
    claim: claim && { ...(await storedAttempt(folder, claim)), case: claim.case },
  };
}

async function storedAttempt(folder: string, { evidence, failure }: VerdictSource): Promise<ObservedAttempt> {
  if (failure !== undefined) return { source: { evidence, failure } };
  try {
    return { source: { evidence }, seen: await readObservation(folder, evidence) };
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return {
      source: { evidence, failure: `It cannot be judged again, because ${messageOf(error)}.` },
    };
  }
}
