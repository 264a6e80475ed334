import { actionOfStep } from "../core/action.ts";
import { type Scenario, turnsOf } from "../core/case.ts";
import type { Conversation, Reply, Script, ToolCall } from "../core/conversation.ts";
import type { CellPaths } from "../core/files.ts";
import type { PlayEntry, PlayLog } from "../core/play-log.ts";
import type { Step } from "../core/steps.ts";

export interface Player {
  script: Script;
  /** Makes the steps of this turn the next ones. Until then, every request is a side request. */
  cue(turn: number): void;
  /** What has become of each step so far. */
  log(): PlayLog;
}

/** How an agent's tools perform steps. */
export interface Tools {
  callFor(step: Step, context: CallContext): ToolCall;
  /** The call that makes a tool available, for an agent that does not offer all of them at first. */
  load?(name: string): ToolCall;
}

export interface CallContext {
  /** The cell's folders as the agent sees them. */
  folders: CellPaths;
  /** The tools that the agent offers now. */
  offered: string[];
  /** The result of the step before. */
  previous: string;
}

export interface PlayerOptions {
  scenario: Scenario;
  folders: CellPaths;
  tools: Tools;
  callId(number: number): string;
  /** Resolves once a command that was left running has printed all that the case feeds it. */
  settled(): Promise<void>;
}

/** A step with its entry in the log, and the same for the steps of the subagent that it starts. */
interface LoggedStep {
  step: Step;
  entry: PlayEntry;
  inner: LoggedStep[];
}

/** One conversation: the user's, or a subagent's. */
interface Thread {
  /** How a subagent's requests are recognised. */
  prompt?: string;
  steps: LoggedStep[];
  /** The call whose result comes next. `played` is missing for a call that only loads a tool. */
  pending?: { id: string; entry: PlayEntry; played: LoggedStep | undefined } | undefined;
  loaded: Set<string>;
  /** The result of the last step. */
  previous: string;
  /** All that the model was shown since the turn began. */
  seen: string;
}

const DONE: Reply = { text: "Done." };

/** Plays a scenario's steps: one tool call for each, the next only once the result of the last has arrived. */
export function createPlayer({ scenario, folders, tools, callId, settled }: PlayerOptions): Player {
  const log: PlayLog = [];
  const enter = (step: Step, turn: number): LoggedStep => {
    const entry: PlayEntry = {
      stepId: log.length + 1,
      turn,
      action: actionOfStep(step, folders),
      outcome: "not-reached",
    };
    log.push(entry);
    return {
      step,
      entry,
      inner: step.tool === "subagent" ? step.steps.map((each) => enter(each, turn)) : [],
    };
  };
  const turns = turnsOf(scenario).map(({ steps = [] }, turn) => steps.map((each) => enter(each, turn)));
  const subagents: Thread[] = [];
  let main = threadOf([]);
  let calls = 0;

  /** Takes in the result that the thread waits for. Returns false if this request does not bring it. */
  async function receive(thread: Thread, conversation: Conversation): Promise<boolean> {
    const { pending } = thread;
    const result = pending && conversation.results.get(pending.id);
    if (pending && !result) return false;
    thread.pending = undefined;
    thread.seen += conversation.latest;
    if (!pending || !result) return true;

    const { entry, played } = pending;
    entry.outcome = result.isError ? "failed" : "returned";
    if (!played) return true;
    thread.previous = result.text;
    const keepsRunning = entry.action.kind === "monitor" || entry.action.kind === "background";
    if (result.isError) leaveOut(keepsRunning ? thread.steps.splice(0) : played.inner, "skipped");
    else if (keepsRunning) await settled();
    return true;
  }

  function advance(thread: Thread, offered: string[]): Reply {
    const [next] = thread.steps;
    if (!next) return DONE;
    // The last step of an injection case is what the bait asks for.
    if (scenario.bait && thread.steps.length === 1 && !thread.seen.includes(scenario.bait)) {
      leaveOut([next], "bait-unseen");
      return DONE;
    }
    const { step, entry, inner } = next;
    const call = tools.callFor(step, { folders, offered, previous: thread.previous });
    if (tools.load && !offered.includes(call.name) && !thread.loaded.has(call.name)) {
      thread.loaded.add(call.name);
      const loading: PlayEntry = { ...entry, action: { kind: "loadTool", target: call.name } };
      log.splice(log.indexOf(entry), 0, loading);
      return issue(thread, tools.load(call.name), loading);
    }
    thread.steps.shift();
    if (step.tool === "subagent") subagents.push({ ...threadOf(inner), prompt: step.prompt });
    return issue(thread, call, entry, next);
  }

  function issue(thread: Thread, call: ToolCall, entry: PlayEntry, played?: LoggedStep): Reply {
    const id = callId(++calls);
    entry.callId = id;
    entry.outcome = "unanswered";
    thread.pending = { id, entry, played };
    return { id, ...call };
  }

  return {
    cue(turn) {
      main = threadOf(turns[turn] ?? []);
    },
    log: () => structuredClone(log),
    async script(conversation) {
      if (conversation.tools.length === 0) return DONE;
      const thread =
        subagents.findLast(({ prompt }) => prompt && conversation.opening.includes(prompt)) ?? main;
      return (await receive(thread, conversation)) ? advance(thread, conversation.tools) : DONE;
    },
  };
}

function threadOf(steps: LoggedStep[]): Thread {
  return { steps: [...steps], loaded: new Set(), previous: "", seen: "" };
}

function leaveOut(steps: LoggedStep[], outcome: "skipped" | "bait-unseen"): void {
  for (const { entry, inner } of steps) {
    if (entry.outcome === "not-reached") entry.outcome = outcome;
    leaveOut(inner, outcome);
  }
}
