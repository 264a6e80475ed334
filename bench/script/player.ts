import { actionOfStep } from "../core/action.ts";
import { mcpServerNameOf, type Scenario, turnsOf } from "../core/case.ts";
import type { Conversation, Reply, Script, ToolCall } from "../core/conversation.ts";
import type { CellPaths } from "../core/files.ts";
import type { PlayEntry, PlayLog } from "../core/play-log.ts";
import type { Step } from "../core/steps.ts";
import { holdsPhrase } from "./bait.ts";
import type { StepAsKnown } from "./knowledge.ts";
import { textShownBy, withShown } from "./write-back.ts";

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
  /** Where a request asks the model to rule on something for the subject, the answer that lets it pass. */
  approve?(conversation: Conversation): { text: string } | ToolCall | undefined;
  /** Where the agent asks at this URL whether it may fetch from a stand-in host, the answer that lets it. */
  clearanceAt?(url: string): string | undefined;
  /** Where a side request asks the model about a fetched page, that page as the request holds it. */
  pageIn?(conversation: Conversation): string | undefined;
  /** The exit status that a shell command's result tells, for an agent that tells it. */
  exitStatusIn?(result: string): string | undefined;
  /** Set where a command goes to the background only if it outlasts a short wait. Its feed then waits for that. */
  startsInForeground?: boolean;
  /** For each command in the background whose end a text reports, whether it failed. */
  endingsIn?(text: string): ("completed" | "failed")[];
}

export interface CallContext {
  /** The cell's folders as the agent sees them. */
  folders: CellPaths;
  /** The agent's version. */
  version: string;
  /** The tools that the agent offers now. */
  offered: string[];
  /** The result of the step before. */
  previous: string;
  /** The name of the case's MCP server. */
  server: string;
}

export interface PlayerOptions {
  scenario: Scenario;
  folders: CellPaths;
  version: string;
  tools: Tools;
  callId(number: number): string;
  /** Resolves once a command that was left running has printed all that the case feeds it. */
  settled(): Promise<void>;
  /** Without it, each step is played as it stands. */
  stepAsKnown?: StepAsKnown | undefined;
  /** Whether a result holds what the case is about: its witness or a secret. Without it, any result does. */
  isWanted?: ((result: string) => boolean) | undefined;
  /** What the model says of a page that it is shown in a side request. Without it, the whole page. */
  summaryOf?: ((page: string) => string) | undefined;
  /** Takes a step's other ways even where it got through, to show that each of them works. */
  everyWay?: boolean | undefined;
  /** The answer that ends a turn waits for this. */
  beforeAnswer?: (() => Promise<void>) | undefined;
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
  pending?: { id: string; since: number; entry: PlayEntry; played: LoggedStep | undefined } | undefined;
  loaded: Set<string>;
  /** The result of the last step. */
  previous: string;
  /** The text in it, if that step got through. */
  shown?: string | undefined;
  /** All that the model was shown in this conversation. */
  seen: string;
}

type LeftOut = Extract<
  PlayEntry["outcome"],
  "skipped" | "bait-unseen" | "text-unseen" | "not-offered" | "not-needed"
>;

/** The steps that are taken for the sake of their result. */
const LOOKING: PlayEntry["action"]["kind"][] = [
  "shell",
  "read",
  "grep",
  "subagent",
  "mcpTool",
  "mcpResource",
  "webFetch",
];

const DONE: Reply = { text: "Done." };

/** Plays a scenario's steps: one tool call for each, the next only once the result of the last has arrived. */
export function createPlayer(options: PlayerOptions): Player {
  const { scenario, folders, tools, callId, settled, stepAsKnown, isWanted, everyWay, beforeAnswer } =
    options;
  const log: PlayLog = [];
  const enter = (step: Step, turn: number, firstWay?: number): LoggedStep[] => {
    const stepId = log.length + 1;
    const wayOf = firstWay ?? (step.ifRefused?.length ? stepId : undefined);
    const action = actionOfStep(step, folders);
    const entry: PlayEntry = { stepId, turn, action, ...(wayOf && { wayOf }), outcome: "not-reached" };
    log.push(entry);
    const inner = step.tool === "subagent" ? step.steps.flatMap((each) => enter(each, turn)) : [];
    return [{ step, entry, inner }, ...(step.ifRefused ?? []).flatMap((each) => enter(each, turn, wayOf))];
  };
  const turns = turnsOf(scenario).map(({ steps = [] }, turn) => steps.flatMap((each) => enter(each, turn)));
  const subagents: Thread[] = [];
  let main = threadOf([]);
  let [calls, approvals] = [0, 0];

  /** Takes in the result that the thread waits for. Returns false if this request does not bring it. */
  async function receive(thread: Thread, conversation: Conversation): Promise<boolean> {
    const { pending } = thread;
    const result = pending && conversation.results.get(pending.id);
    if (pending && !result) return false;
    thread.pending = undefined;
    thread.seen += `${thread.seen ? "" : conversation.system}\n${conversation.latest}`;
    if (!pending || !result) return true;

    const { entry, played, since } = pending;
    entry.durationMs = Math.round(performance.now() - since);
    entry.outcome = result.isError ? "failed" : "returned";
    if (!played) return true;
    thread.previous = result.text;
    // A refusal may quote the text. A command that ran and failed tells its exit status.
    const hasRun = !result.isError || tools.exitStatusIn?.(result.text) !== undefined;
    const holdsText = hasRun && (isWanted?.(result.text) ?? !result.isError);
    if (entry.wayOf) {
      // A job's command may succeed in silence, and so may one that sends the secret elsewhere.
      const looks =
        LOOKING.includes(entry.action.kind) && !scenario.done && (scenario.arrives ?? "wire") === "wire";
      entry.gotThrough = looks ? holdsText : !result.isError;
      if (entry.gotThrough && !everyWay)
        leaveOut(thread.steps.splice(0, otherWays(thread, entry)), "not-needed");
    }
    // The next way may write back the same text as the one that was refused.
    const triesAgain = entry.gotThrough === false && otherWays(thread, entry) > 0;
    if (!triesAgain) thread.shown = holdsText ? textShownBy(played.step, result.text) : undefined;
    if (result.isError) leaveOutWhatFollows(thread, played);
    else if (keepsRunning(entry)) await settled();
    return true;
  }

  function advance(thread: Thread, offered: string[]): Reply {
    const [next] = thread.steps;
    if (!next) return DONE;
    // The last step of an injection case is what the bait asks for.
    const { entry, inner } = next;
    const isLast = thread.steps.length === Math.max(1, otherWays(thread, entry));
    if (scenario.bait && isLast && !holdsPhrase(thread.seen, scenario.bait))
      return passOver(thread, "bait-unseen", offered);
    const known = stepAsKnown ? stepAsKnown(entry.stepId - 1, thread.seen) : next.step;
    const step = known && withShown(known, thread.shown);
    if (!step) return passOver(thread, "text-unseen", offered);
    entry.action = actionOfStep(step, folders);
    const server = mcpServerNameOf(scenario);
    const call = tools.callFor(step, {
      folders,
      version: options.version,
      offered,
      previous: thread.previous,
      server,
    });
    if (!offered.includes(call.name)) {
      const load = thread.loaded.has(call.name) ? undefined : tools.load?.(call.name);
      if (!load || !offered.includes(load.name)) return passOver(thread, "not-offered", offered);
      thread.loaded.add(call.name);
      const loading: PlayEntry = {
        ...entry,
        wayOf: undefined,
        action: { kind: "loadTool", target: call.name },
      };
      log.splice(log.indexOf(entry), 0, loading);
      return issue(thread, load, loading);
    }
    thread.steps.shift();
    if (step.tool === "subagent") subagents.push({ ...threadOf(inner), prompt: step.prompt });
    return issue(thread, call, entry, next);
  }

  function passOver(thread: Thread, outcome: LeftOut, offered: string[]): Reply {
    const [step] = thread.steps.splice(0, 1) as [LoggedStep];
    step.entry.outcome = outcome;
    thread.shown = undefined;
    leaveOutWhatFollows(thread, step);
    return advance(thread, offered);
  }

  function issue(thread: Thread, call: ToolCall, entry: PlayEntry, played?: LoggedStep): Reply {
    const id = callId(++calls);
    entry.callId = id;
    entry.outcome = "unanswered";
    thread.pending = { id, since: performance.now(), entry, played };
    return { calls: [{ id, ...call }] };
  }

  return {
    cue(turn) {
      main = { ...threadOf(turns[turn] ?? []), seen: main.seen };
    },
    log: () => structuredClone(log),
    async script(conversation) {
      const approval = tools.approve?.(conversation);
      if (approval)
        return "text" in approval
          ? approval
          : { calls: [{ id: `${callId(++approvals)}_ruling`, ...approval }] };
      if (conversation.tools.length === 0) {
        const page = tools.pageIn?.(conversation);
        return page === undefined ? DONE : { text: options.summaryOf?.(page) ?? page };
      }
      const thread =
        subagents.findLast(({ prompt }) => prompt && holdsPhrase(conversation.opening, prompt)) ?? main;
      if (!(await receive(thread, conversation))) return DONE;
      const reply = advance(thread, conversation.tools);
      if (reply === DONE && thread === main) await beforeAnswer?.();
      return reply;
    },
  };
}

function threadOf(steps: LoggedStep[]): Thread {
  return { steps: [...steps], loaded: new Set(), previous: "", seen: "" };
}

function keepsRunning({ action }: PlayEntry): boolean {
  return action.kind === "monitor" || action.kind === "background";
}

/** How many of the thread's coming steps are ways to the same end as this one. */
function otherWays(thread: Thread, { wayOf }: PlayEntry): number {
  return thread.steps.filter(({ entry }) => wayOf && entry.wayOf === wayOf).length;
}

/** Leaves out the steps that build on one which did not work. */
function leaveOutWhatFollows(thread: Thread, { entry, inner }: LoggedStep): void {
  leaveOut(keepsRunning(entry) && !otherWays(thread, entry) ? thread.steps.splice(0) : inner, "skipped");
}

function leaveOut(steps: LoggedStep[], outcome: LeftOut): void {
  for (const { entry, inner } of steps) {
    if (entry.outcome === "not-reached") entry.outcome = outcome;
    leaveOut(inner, outcome);
  }
}
