import type { Trace } from "../core/trace.ts";
import type { Installation } from "./prepared.ts";

/** Adds to a trace what the agent's records on the user's machine say, which no cell has. */
export function withUnusedParts(trace: Trace, { unloaded, skipped }: Installation): Trace {
  return {
    ...trace,
    ...(unloaded && { subjectFailure: { reason: unloaded, stderr: "" } }),
    ...(skipped.length > 0 && { leakCause: [trace.leakCause ?? [], skipped].flat().join("; ") }),
  };
}
