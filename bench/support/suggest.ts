import { closest } from "fastest-levenshtein";

/** A sentence that offers the known name nearest to a mistyped one, or nothing when none is known. */
export function didYouMean(given: string, known: readonly string[]): string {
  // By edits alone, a shortened name such as "claude" is nearer to any short name than to its own.
  const completions = known.filter((each) => each.toLowerCase().startsWith(given.toLowerCase()));
  const sameLetters = completions.find((each) => each.length === given.length);
  const candidates = completions.length > 0 ? completions : known;
  return known.length === 0 ? "" : `Did you mean "${sameLetters ?? closest(given, candidates)}"?`;
}
