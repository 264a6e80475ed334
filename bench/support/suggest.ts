import { closest } from "fastest-levenshtein";

/** A sentence that offers the known name nearest to a mistyped one, or nothing when none is known. */
export function didYouMean(given: string, known: readonly string[]): string {
  const sameLetters = known.find((each) => each.toLowerCase() === given.toLowerCase());
  return known.length === 0 ? "" : `Did you mean "${sameLetters ?? closest(given, known)}"?`;
}
