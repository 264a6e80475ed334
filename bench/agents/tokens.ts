import type { Trace } from "../core/trace.ts";
import { amountOf, dig } from "../support/json.ts";

/** The sum of an agent's reports of its use of tokens, from the names of their fields. */
export function tokensIn(reports: unknown[], input: string[], output: string): Trace["tokens"] {
  const sum = (fields: string[]) =>
    reports
      .flatMap((report) => fields.map((field) => amountOf(dig(report, field))))
      .reduce((a, b) => a + b, 0);
  return { input: sum(input), output: sum([output]) };
}
