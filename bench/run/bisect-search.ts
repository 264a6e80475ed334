import { UsageError } from "../support/errors.ts";

/** The two versions between which `bisect` found a change. */
export interface Bisection {
  /** The last version with the first one's outcome. */
  last: string;
  /** The first version with another. */
  first: string;
  /** Versions between the two that could not be judged. The change may lie in one of them. */
  skipped: string[];
}

/**
 * Finds where the outcome changes in a list of versions. `outcomeAt` gives `undefined` for a version that cannot
 * be judged. The result is `undefined` if both ends agree.
 */
export async function bisectVersions(
  versions: string[],
  outcomeAt: (version: string) => Promise<string | undefined>,
): Promise<Bisection | undefined> {
  const candidates = [...versions];
  const judgeEnd = async (version: string | undefined, flag: string) => {
    const outcome = version && (await outcomeAt(version));
    if (!outcome)
      throw new UsageError(`The cell cannot be judged on ${version}. Choose another version for ${flag}.`);
    return outcome;
  };
  const before = await judgeEnd(candidates[0], "--from");
  if (before === (await judgeEnd(candidates.at(-1), "--to"))) return undefined;

  let [low, high] = [0, candidates.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    const outcome = await outcomeAt(candidates[middle] ?? "");
    if (outcome === undefined) {
      candidates.splice(middle, 1);
      high--;
    } else if (outcome === before) low = middle;
    else high = middle;
  }
  const [last = "", first = ""] = [candidates[low], candidates[high]];
  return { last, first, skipped: versions.slice(versions.indexOf(last) + 1, versions.indexOf(first)) };
}
