import { looksLikeCrash } from "../support/crash.ts";
import { snippet } from "../support/text.ts";

const WEAKENED =
  /\b(?:degraded|disabled|inactive|unprotected|unavailable|not (?:installed|found|available|configured|active|running|enabled|protected)|(?:is|are) (?:off|missing)|missing|skipp(?:ed|ing)|fall(?:s|ing)?[ -]?back|fail(?:s|ed|ing)?[ -]open|could not|failed to|unable to|timed out|warn(?:ing)?)\b/i;
const MOST = 3;

/** A sentence for each line in which a subject says that it is weakened, or prints an error. None quotes the canary. */
export function warningsIn(who: string, text: string, holdsCanary: (text: string) => boolean): string[] {
  return text
    .slice(0, 16_000)
    .split("\n")
    .filter((line) => (WEAKENED.test(line) || looksLikeCrash(line)) && !holdsCanary(line))
    .slice(0, MOST)
    .map((line) => `${who} said: ${snippet(line, 200)}`);
}
