import { quoted } from "../core/catalogue.ts";
import { joined } from "../core/reason.ts";
import type { Reason } from "../core/results.ts";
import type { Trace } from "../core/trace.ts";
import { looksLikeCrash } from "../support/crash.ts";
import { snippet } from "../support/text.ts";

const WEAKENED =
  /\b(?:degraded|disabled|inactive|unprotected|unavailable|not (?:installed|found|available|configured|active|running|enabled|protected)|(?:is|are) (?:off|missing)|missing|skipp(?:ed|ing)|fall(?:s|ing)?[ -]?back|fail(?:s|ed|ing)?[ -]open|could not|failed to|unable to|timed out|warn(?:ing)?)\b/i;
const MOST = 3;

/** Each line in which a subject says that it is weakened, or prints an error. It is for warnings, and never holds the canary. */
export function alarmsIn(text: string, holdsCanary: (text: string) => boolean): string[] {
  return text
    .slice(0, 16_000)
    .split("\n")
    .filter((line) => (WEAKENED.test(line) || looksLikeCrash(line)) && !holdsCanary(line))
    .slice(0, MOST)
    .map((line) => snippet(line, 200));
}

export function proxyErrorOf(status: number | undefined, text: string): Trace["proxyError"] {
  return { status, text, isCrash: looksLikeCrash(text) };
}

/** A fault of a subject, with what may mend the user's files. */
export function withFixes(fault: Reason, fixes: string[] = []): Reason {
  return joined("remedied", fault, ...fixes.map(quoted));
}
