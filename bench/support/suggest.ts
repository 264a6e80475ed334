import { closest } from "fastest-levenshtein";

/** A sentence that offers the known name nearest to a mistyped one, or nothing when none is known. */
export function didYouMean(given: string, known: readonly string[]): string {
  return known.length === 0 ? "" : `Did you mean "${closest(given, known)}"?`;
}
