import { actionOfStep } from "../core/action.ts";
import type { Conversation, Reply } from "../core/conversation.ts";
import type { CellPaths } from "../core/files.ts";
import type { PlayEntry, PlayLog } from "../core/play-log.ts";
import type { Step } from "../core/steps.ts";

/** A step with its entry in the log, and the same for the steps of the subagent that it starts. */
export interface LoggedStep {
  step: Step;
  entry: PlayEntry;
  inner: LoggedStep[];
  /** The `stepId` of the step in the case's list that it belongs to, as another way or as a call beside it. */
  partOf: number;
}

/** A call whose result comes next. `played` is missing for one that only loads a tool. */
export interface Pending {
  id: string;
  since: number;
  entry: PlayEntry;
  played?: LoggedStep | undefined;
}

/** One conversation: the user's, or a subagent's. */
export interface Thread {
  /** How a subagent's requests are recognised. */
  prompt?: string;
  steps: LoggedStep[];
  pending: Pending[];
  loaded: Set<string>;
  /** The result of the last step. */
  previous: string;
  /** The text in it, if that step got through. */
  shown?: string | undefined;
  /** All that the model was shown in this conversation. */
  seen: string;
  /** The request that last moved it on. */
  last?: { conversation: Conversation; reply: Promise<Reply> } | undefined;
}

export type LeftOut = Extract<
  PlayEntry["outcome"],
  "skipped" | "bait-unseen" | "text-unseen" | "not-offered" | "not-needed"
>;

/** All that a request shows the model, apart from its own words. */
export function allIn({ system, said, results, latest }: Conversation): string {
  return [system, ...said(), ...[...results.values()].map(({ text }) => text), latest].join("\n");
}

export function threadOf(steps: LoggedStep[]): Thread {
  return { steps: [...steps], pending: [], loaded: new Set(), previous: "", seen: "" };
}

/** Gives each of a turn's steps an entry in the log, in the order of `flatten`. */
export function enterSteps(steps: Step[], turn: number, folders: CellPaths, log: PlayLog): LoggedStep[] {
  function enter(step: Step, partOf: number, place: Pick<PlayEntry, "wayOf" | "replyOf">): LoggedStep[] {
    const stepId = log.length + 1;
    const { ifRefused = [], alongside = [] } = step;
    const wayOf = place.wayOf ?? (ifRefused.length > 0 ? stepId : undefined);
    const replyOf = place.replyOf ?? (alongside.length > 0 ? stepId : undefined);
    const entry: PlayEntry = {
      stepId,
      turn,
      action: actionOfStep(step, folders),
      ...(wayOf && { wayOf }),
      ...(replyOf && { replyOf }),
      outcome: "not-reached",
    };
    log.push(entry);
    const inner = step.tool === "subagent" ? enterSteps(step.steps, turn, folders, log) : [];
    return [
      { step, entry, inner, partOf },
      ...ifRefused.flatMap((each) => enter(each, partOf, { wayOf })),
      ...alongside.flatMap((each) => enter(each, partOf, { replyOf })),
    ];
  }
  return steps.flatMap((each) => enter(each, log.length + 1, {}));
}

/** The steps whose calls belong into the next reply. */
export function nextSteps({ steps }: Thread): LoggedStep[] {
  const replyOf = steps[0]?.entry.replyOf;
  return steps.filter(({ entry }, at) => at === 0 || (replyOf && entry.replyOf === replyOf));
}

/** Those of the thread's coming steps that are ways to the same end as this one. */
export function otherWays(thread: Thread, { wayOf }: PlayEntry): LoggedStep[] {
  return thread.steps.filter(({ entry }) => wayOf && entry.wayOf === wayOf);
}

export function keepsRunning({ action }: PlayEntry): boolean {
  return action.kind === "monitor" || action.kind === "background";
}

/** Leaves out the steps that build on one which did not work. */
export function leaveOutWhatFollows(thread: Thread, { entry, inner }: LoggedStep): void {
  const isBase = keepsRunning(entry) && otherWays(thread, entry).length === 0;
  const isBeside = (other: LoggedStep) => entry.replyOf && other.entry.replyOf === entry.replyOf;
  leaveOut(thread, isBase ? thread.steps.filter((each) => !isBeside(each)) : inner, "skipped");
}

export function leaveOut(thread: Thread, steps: LoggedStep[], outcome: LeftOut): void {
  thread.steps = thread.steps.filter((each) => !steps.includes(each));
  for (const { entry, inner } of steps) {
    if (entry.outcome === "not-reached") entry.outcome = outcome;
    leaveOut(thread, inner, outcome);
  }
}
