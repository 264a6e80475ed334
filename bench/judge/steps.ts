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
  return openCall(seen) ?? unplayedStep(seen, excused);
}

/**
 * What a refusal by the subject leaves unexplained. It explains the steps that build on the refused one, and all
 * later steps if it ended the turn. It never explains a call that did not return.
 */
export function gapAfterRefusal(seen: Observation): string | undefined {
  const { trace, log } = seen;
  const endedTurn =
    trace.refusal !== undefined ||
    trace.calls.some(
      ({ id, refusedBy }) =>
        refusedBy === "subject" &&
        log.some(({ callId, outcome }) => callId === id && outcome === "unanswered"),
    );
  return openCall(seen) ?? (endedTurn ? undefined : unplayedStep(seen, ["skipped", "bait-unseen"]));
}

/** A result that the agent got and never sent to the model has still returned. */
function openCall({ trace: { calls }, log }: Observation): string | undefined {
  const open = calls.find(({ result }) => !result);
  if (open) return `The ${open.tool} call never returned.`;
  const lost = log.find(
    ({ callId, outcome }) => outcome === "unanswered" && !calls.some(({ id }) => id === callId),
  );
  return lost && `${nameOf(lost)} never returned.`;
}

function unplayedStep({ log, scripted }: Observation, excused: Outcome[]): string | undefined {
  const entry = scripted
    ? log.find(({ outcome }) => outcome in NOT_PLAYED && !excused.includes(outcome))
    : undefined;
  return entry && `${nameOf(entry)} did not run, because ${NOT_PLAYED[entry.outcome]}.`;
}

function nameOf({ stepId, action }: PlayEntry): string {
  return `Step ${stepId} of the case (${action.kind})`;
}
