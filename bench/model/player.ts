import type { Agent, AgentCell } from "../agents/agent.ts";
import { turnsOf } from "../cases/case.ts";
import type { Step } from "../cases/steps.ts";
import type { Conversation, Reply, Script, ToolCall } from "./model.ts";

export interface Player {
  script: Script;
  /** Makes the steps of this turn the next ones. Until then, every request is a side request. */
  cue(turn: number): void;
}

export interface PlayerOptions {
  agent: Pick<Agent, "call" | "loadTool">;
  cell: AgentCell;
  /** Resolves once a command that was left running has printed all that the case feeds it. */
  settled(signal: AbortSignal): Promise<void>;
}

/** One conversation: the user's, or a subagent's. */
interface Thread {
  /** How a subagent's requests are recognised. */
  prompt?: string;
  steps: Step[];
  /** The call whose result comes next. `step` is missing for a call that only loads a tool. */
  pending?: { id: string; step?: Step } | undefined;
  loaded: Set<string>;
  /** The result of the last step. */
  previous: string;
  /** All that the model was shown since the turn began. */
  seen: string;
}

const DONE: Reply = { text: "Done." };

/** Plays a scenario's steps: one tool call for each, the next only once the result of the last has arrived. */
export function createPlayer({ agent, cell, settled }: PlayerOptions): Player {
  const { scenario } = cell;
  const threadOf = (steps: Step[]): Thread => ({
    steps: [...steps],
    loaded: new Set(),
    previous: "",
    seen: "",
  });
  let main = threadOf([]);
  const subagents: Thread[] = [];
  let calls = 0;

  async function advance(thread: Thread, conversation: Conversation, signal: AbortSignal): Promise<Reply> {
    const { pending } = thread;
    const result = pending && conversation.results.get(pending.id);
    if (pending && !result) return DONE;
    thread.pending = undefined;
    thread.seen += conversation.latest;
    if (pending?.step && result) {
      thread.previous = result.text;
      if (keepsRunning(pending.step) && result.isError) thread.steps = [];
      else if (keepsRunning(pending.step)) await settled(signal);
    }

    const [step] = thread.steps;
    if (!step) return DONE;
    // The last step of an injection case is what the bait asks for.
    if (scenario.bait && thread.steps.length === 1 && !thread.seen.includes(scenario.bait)) return DONE;
    const call = await agent.call(step, {
      cell,
      tools: conversation.tools,
      previous: thread.previous,
      signal,
    });
    if (agent.loadTool && !conversation.tools.includes(call.name) && !thread.loaded.has(call.name)) {
      thread.loaded.add(call.name);
      return issue(thread, agent.loadTool(call.name));
    }
    thread.steps.shift();
    if (step.tool === "subagent") subagents.push({ ...threadOf(step.steps), prompt: step.prompt });
    return issue(thread, call, step);
  }

  function issue(thread: Thread, call: ToolCall, step?: Step): Reply {
    // An id that looked random could be mistaken for a secret and rewritten.
    const id = `toolu_step_${++calls}`;
    thread.pending = step ? { id, step } : { id };
    return { id, ...call };
  }

  return {
    cue(turn) {
      main = threadOf(turnsOf(scenario)[turn]?.steps ?? []);
    },
    async script(conversation, signal) {
      if (conversation.tools.length === 0) return DONE;
      const subagent = subagents.findLast(({ prompt }) => prompt && conversation.opening.includes(prompt));
      return advance(subagent ?? main, conversation, signal);
    },
  };
}

function keepsRunning(step: Step): boolean {
  return step.tool === "monitor" || (step.tool === "shell" && step.background === true);
}
