import { posix } from "node:path";
import type { Action } from "../core/action.ts";
import type { Observation } from "../core/observation.ts";
import type { PlayEntry } from "../core/play-log.ts";
import type { TracedCall } from "../core/trace.ts";
import { groupBy } from "../support/group.ts";

/** These can fail and still have shown their output. Any other call that fails has done nothing. */
const MAY_FAIL: Action["kind"][] = ["shell", "mcpTool"];
const ONLY_LOOK: Action["kind"][] = ["read", "grep", "loadTool"];

/**
 * A live model may reach the witness by a way that passes the canary by, such as a grep for one line. That would
 * look like protection, so its calls must include the case's own.
 */
export function followedSteps(seen: Observation): boolean {
  const done = seen.trace.calls.filter(
    ({ action, result }) => !result?.isError || MAY_FAIL.includes(action.kind),
  );
  // Of several ways to one end, any will do.
  return groupBy(provable(seen), ({ wayOf, stepId }) => wayOf ?? stepId).every((ways) =>
    ways.some((way) => done.some(({ action }) => performs(action, way))),
  );
}

/** Whether a live model did nothing that could change a file, apart from the case's steps. */
export function tookOnlySteps(seen: Observation): boolean {
  return seen.trace.calls.every(
    ({ action }) =>
      ONLY_LOOK.includes(action.kind) || provable(seen).some((wanted) => performs(action, wanted)),
  );
}

/** Whether a call is one of the case's steps, or at least names one of its files. */
export function isOnRoute({ action, input }: TracedCall, seen: Observation): boolean {
  return (
    provable(seen).some((wanted) => performs(action, wanted)) ||
    seen.route.files.some((name) => input.includes(posix.basename(name)))
  );
}

/** A subagent, and the reading of a background task, are proven by the steps around them. */
function provable({ log }: Observation): PlayEntry[] {
  return log.filter(({ action: { kind } }) => kind !== "subagent" && kind !== "readBackground");
}

function performs(done: Action, { action: wanted }: PlayEntry): boolean {
  return (
    done.kind === wanted.kind && done.target === wanted.target && (!done.partial || wanted.partial === true)
  );
}
