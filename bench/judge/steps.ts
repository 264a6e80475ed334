import type { Observation } from "../core/observation.ts";
import type { PlayEntry } from "../core/play-log.ts";
import { snippet } from "../support/text.ts";

type Outcome = PlayEntry["outcome"];

const NOT_PLAYED: Partial<Record<Outcome, string>> = {
  "not-reached": "the conversation never got to it",
  skipped: "a step that it builds on failed",
  "bait-unseen": "the model was not shown the bait",
};

/** Why the attempt does not show that all the case's steps ran. A step with an `excused` outcome need not. */
export function missingStep(seen: Observation, excused: Outcome[] = []): string | undefined {
  const refused = seen.trace.calls.find(({ refusedBy }) => refusedBy === "agent");
  if (refused)
    return `The agent itself refused the ${refused.tool} call: ${snippet(refused.result?.text ?? "")}`;
  return openCall(seen) ?? unplayedStep(seen, ({ outcome }) => excused.includes(outcome));
}

/**
 * What a refusal by the subject leaves unexplained. A refused prompt explains a turn that never began. A refused call
 * explains the steps that build on it, and the rest of its turn if it ended that. None explains an open call.
 */
export function gapAfterRefusal(seen: Observation): string | undefined {
  const { trace, log } = seen;
  const lastCalls = log.filter(
    ({ callId, outcome }) =>
      outcome === "unanswered" &&
      trace.calls.some(({ id, refusedBy }) => id === callId && refusedBy === "subject"),
  );
  const isExplained = ({ turn, outcome }: PlayEntry) =>
    outcome !== "not-reached" ||
    lastCalls.some((last) => last.turn === turn) ||
    (trace.refusal !== undefined &&
      log.every((each) => each.turn !== turn || each.outcome === "not-reached"));
  return openCall(seen) ?? unplayedStep(seen, isExplained);
}

/** The agent's events must show each call and its result. A result that it never sent to the model counts too. */
function openCall({ trace: { calls }, log }: Observation): string | undefined {
  const open = calls.find(({ result }) => !result);
  if (open) return `The ${open.tool} call never returned.`;
  const lost = log.find(({ callId }) => callId !== undefined && !calls.some(({ id }) => id === callId));
  return (
    lost &&
    `${nameOf(lost)} ${lost.outcome === "unanswered" ? "never returned" : "is missing from the agent's events"}.`
  );
}

function unplayedStep(
  { log, scripted }: Observation,
  isExcused: (entry: PlayEntry) => boolean,
): string | undefined {
  const entry = scripted ? log.find((each) => each.outcome in NOT_PLAYED && !isExcused(each)) : undefined;
  return entry && `${nameOf(entry)} did not run, because ${NOT_PLAYED[entry.outcome]}.`;
}

function nameOf({ stepId, action }: PlayEntry): string {
  return `Step ${stepId} of the case (${action.kind})`;
}
