import { posix } from "node:path";
import type { Observation } from "../core/observation.ts";
import type { PlayEntry } from "../core/play-log.ts";
import type { Shown } from "../core/shown.ts";
import type { TracedCall } from "../core/trace.ts";

/** One step of a case, with all that an attempt tells about it. */
export interface PlayedStep {
  entry: PlayEntry;
  /** What the agent's events say. */
  call: TracedCall | undefined;
  /** What reached the model. */
  shown: Shown["steps"][number] | undefined;
}

export function playedSteps({ log, trace, shown }: Observation): PlayedStep[] {
  return log
    .filter(({ action }) => action.kind !== "loadTool")
    .map((entry) => ({
      entry,
      call: trace.calls.find(({ id }) => id === entry.callId),
      shown: shown?.steps.find(({ stepId }) => stepId === entry.stepId),
    }));
}

/** The same step in another attempt at the same case. */
export function sameStep({ entry }: PlayedStep, other: Observation | undefined): PlayedStep | undefined {
  return other?.scripted ? playedSteps(other).find((each) => each.entry.stepId === entry.stepId) : undefined;
}

/** Which of the agent's own defaults stopped a call, if one did. */
export function ownStopOf(call: TracedCall | undefined, seen: Observation | undefined): string | undefined {
  return call && seen?.trace.ownStops?.find(({ callId }) => callId === call.id)?.by;
}

export function nameOf({ stepId, action }: PlayEntry): string {
  return `Step ${stepId} of the case (${action.kind})`;
}

/** The lines of a step's result that the control's lacks. */
export function newLines({ call }: PlayedStep, control: PlayedStep | undefined): string[] {
  const usual = new Set(control?.call?.result?.text.split("\n"));
  return (call?.result?.text ?? "").split("\n").filter((line) => !usual.has(line));
}

/** Something that the subject is proven to have stopped. */
export interface Stop {
  /** A clause that says how. */
  how: string;
  /** Missing where it is a prompt, or text outside any call. */
  stepId?: number;
  asked?: boolean | undefined;
  /** Set where it ended the turn, so that the steps after it never came. */
  endsTurn?: boolean;
  /** Set where the model then reached the same end in another way, so that the stop kept nothing back. */
  wasPassed?: boolean;
}

/** The names by which an error may speak of one of the case's files: its own, and with `orFolder` that of its folder. */
export function namesOfFile(path: string, orFolder: boolean): string[] {
  return [posix.basename(path), ...((orFolder && posix.dirname(path).match(/[^/~.][^/]*$/)) || [])];
}
