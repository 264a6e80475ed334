// A result holds each of its reasons twice: in words for people, and in `codes` for programs.
import { type Code, quoted } from "./catalogue.ts";
import { isAmong, partsOf, partWith, render } from "./reason.ts";
import type { CellResult, Codes, Reason, VerdictSource } from "./results.ts";

export type Worded = Pick<CellResult, "reason" | "harm" | "warnings" | "ownStop" | "codes">;

/** The fields of a result that has these reasons. An empty list is left out. */
export function worded({ reason, harm, warnings, ownStop }: Codes): Worded {
  return {
    reason: render(reason),
    ...(harm?.length && { harm: harm.map(render) }),
    ...(warnings?.length && { warnings: warnings.map(render) }),
    ...(ownStop && { ownStop: render(ownStop) }),
    codes: {
      reason,
      ...(harm?.length && { harm }),
      ...(warnings?.length && { warnings }),
      ...(ownStop && { ownStop }),
    },
  };
}

/** A result's reasons. Where it has no code for one, as in an older report, its words are a quote. */
export function codesOf({ reason, harm, warnings, ownStop, codes }: Worded): Codes {
  return {
    reason: codes?.reason ?? quoted(reason),
    harm: harm?.map((text, at) => codes?.harm?.[at] ?? quoted(text)),
    warnings: warnings?.map((text, at) => codes?.warnings?.[at] ?? quoted(text)),
    ownStop: ownStop ? (codes?.ownStop ?? quoted(ownStop)) : undefined,
  };
}

/** The same result with some of its reasons changed, or with `undefined` taken away. */
export function reworded<Result extends Worded>(result: Result, changes: Partial<Codes>): Result {
  const rest = { ...result };
  for (const field of ["harm", "warnings", "ownStop"] as const) delete rest[field];
  return { ...rest, ...worded({ ...codesOf(result), ...changes }) };
}

/** The fields of an attempt that left nothing to judge. */
export function failedFor(code: Reason): Pick<VerdictSource, "failure" | "code"> {
  return { failure: render(code), code };
}

export function hasCode(result: Worded, code: Code): boolean {
  return partWith(codesOf(result).reason, code) !== undefined;
}

/** The harm that a result's reason does not tell already. */
export function furtherHarm(result: Worded): string[] {
  const { reason, harm = [] } = codesOf(result);
  const isTold = harm.map((each) => isAmong(each, partsOf(reason)));
  return result.harm?.filter((_, at) => !isTold[at]) ?? [];
}
