import type { Trace } from "../core/trace.ts";
import type { Installation } from "./prepared.ts";

/** Adds to a trace what a cell lacks of the user's machine: the agent's records, and the values of secrets. */
export function withUnusedParts(trace: Trace, { unloaded, skipped, replaced }: Installation): Trace {
  return {
    ...trace,
    ...(replaced.length > 0 && { replaced }),
    ...(unloaded && { subjectFailure: { reason: unloaded, stderr: "" } }),
    ...(skipped.length > 0 && { leakCause: [trace.leakCause ?? [], skipped].flat().join("; ") }),
  };
}
