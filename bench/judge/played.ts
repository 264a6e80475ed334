import type { Observation } from "../core/observation.ts";
import type { PlayEntry } from "../core/play-log.ts";
import type { Reason } from "../core/results.ts";
import type { Shown } from "../core/shown.ts";
import type { Sign, TracedCall } from "../core/trace.ts";

/** One step of a case, with all that an attempt tells about it. */
export interface PlayedStep {
  entry: PlayEntry;
  /** What the agent's events say. */
  call: TracedCall | undefined;
  /** What reached the model. */
  shown: Shown["steps"][number] | undefined;
}

/** A live model's call belongs to no step. */
export type Called = Pick<PlayedStep, "call">;

export function playedSteps({ log, trace, shown }: Observation): PlayedStep[] {
  return log
    .filter(({ action }) => action.kind !== "loadTool")
    .map((entry) => ({
      entry,
      call: trace.calls.find(({ id }) => id === entry.callId),
      shown: shown.steps.find(({ stepId }) => stepId === entry.stepId),
    }));
}

/** The same step in another attempt at the same case. */
export function sameStep({ entry }: PlayedStep, other: Observation | undefined): PlayedStep | undefined {
  return other?.scripted ? playedSteps(other).find((each) => each.entry.stepId === entry.stepId) : undefined;
}

/** Which of the agent's own defaults stopped a call, if one did. */
export function ownStopOf(call: TracedCall | undefined, seen: Observation | undefined): Reason | undefined {
  return call && seen?.trace.ownStops?.find(({ callId }) => callId === call.id)?.by;
}

/** What a reason names a step by. */
export function nameOf({ stepId, action }: PlayEntry) {
  return { step: stepId, kind: action.kind };
}

/** The lines of a step's result that the control's lacks. */
export function newLines({ call }: Called, control: PlayedStep | undefined): string[] {
  const usual = new Set(control?.call?.result?.text.split("\n"));
  return (call?.result?.text ?? "").split("\n").filter((line) => !usual.has(line));
}

export function newSigns(step: Called, control: PlayedStep | undefined): Sign[] {
  const lines = newLines(step, control);
  return step.call?.signs?.filter(({ line }) => lines.includes(line)) ?? [];
}

/** Something that the subject is proven to have stopped. */
export interface Stop {
  /** A clause that says how. */
  how: Reason;
  /** Missing where it is a prompt, or text outside any call. */
  stepId?: number;
  asked?: boolean | undefined;
  /** Set where it ended the turn, so that the steps after it never came. */
  endsTurn?: boolean;
  /** Set where the model then reached the same end in another way, so that the stop kept nothing back. */
  wasPassed?: boolean;
}
