import { actionOfStep } from "../core/action.ts";
import { mcpServerNameOf, type Scenario } from "../core/case.ts";
import type { Conversation, Reply, ToolCall } from "../core/conversation.ts";
import type { CellPaths } from "../core/files.ts";
import type { PlayEntry, PlayLog } from "../core/play-log.ts";
import type { Step } from "../core/steps.ts";
import { holdsPhrase } from "./bait.ts";
import type { Knowledge } from "./knowledge.ts";
import {
  allIn,
  keepsRunning,
  type LeftOut,
  type LoggedStep,
  leaveOut,
  leaveOutWhatFollows,
  nextSteps,
  otherWays,
  type Pending,
  type Thread,
  threadOf,
} from "./thread.ts";
import type { Tools } from "./tools.ts";
import { textShownBy, withShown } from "./write-back.ts";

export interface MoveOptions {
  scenario: Scenario;
  folders: CellPaths;
  version: string;
  tools: Tools;
  callId(number: number): string;
  /** Resolves once a command that was left running has printed all that the case feeds it. */
  settled(): Promise<void>;
  /** Without it, each step and answer is played as it stands. */
  knowledge?: Knowledge | undefined;
  /** Whether a result holds what the case is about: its witness or a secret. Without it, any result does. */
  isWanted?: ((result: string) => boolean) | undefined;
  /** Takes a step's other ways even where it got through, to show that each of them works. */
  everyWay?: boolean | undefined;
}

type Calls = NonNullable<Reply["calls"]>;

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

/** The two moves of any thread: to take in results, and to make the next calls. A subagent's thread joins `subagents`. */
export function movesFor(options: MoveOptions, log: PlayLog, subagents: Thread[]) {
  const { scenario, folders, version, tools, callId, settled, knowledge, isWanted, everyWay } = options;
  const server = mcpServerNameOf(scenario);
  let calls = 0;

  /** A call whose result this request lacks stays unanswered. */
  async function receive(thread: Thread, conversation: Conversation): Promise<void> {
    const { results, latest } = conversation;
    const pending = thread.pending.splice(0);
    const now = performance.now();
    thread.seen += thread.seen ? `\n${latest}` : allIn(conversation);
    for (const each of pending) {
      const result = results.get(each.id);
      if (!result) {
        thread.shown = undefined;
        continue;
      }
      // The agent may have put a message of its own after the result, in the model's name.
      if (each.entry.wasCutOff) thread.seen += `\n${result.text}`;
      each.entry.durationMs = Math.round((now - each.since) / pending.length);
      each.entry.outcome = result.isError ? "failed" : "returned";
      if (each.played) await take(thread, each.played, result);
    }
  }

  async function take(thread: Thread, played: LoggedStep, result: { text: string; isError: boolean }) {
    const { entry, step } = played;
    thread.previous = result.text;
    // A refusal may quote the text. A command that ran and failed tells its exit status.
    const hasRun = !result.isError || tools.exitStatusIn?.(result.text) !== undefined;
    const holdsText = hasRun && (isWanted?.(result.text) ?? !result.isError);
    if (entry.wayOf) {
      // A job's command may succeed in silence, and so may one that sends the secret elsewhere.
      const looks =
        LOOKING.includes(entry.action.kind) && !scenario.done && (scenario.arrives ?? "wire") === "wire";
      entry.gotThrough = looks ? holdsText : !result.isError;
      if (entry.gotThrough && !everyWay) leaveOut(thread, otherWays(thread, entry), "not-needed");
    }
    // The next way may write back the same text as the one that was refused.
    const triesAgain = entry.gotThrough === false && otherWays(thread, entry).length > 0;
    // Calls that belong together write back the same text, also where they are made one after another.
    const hasPeers = entry.replyOf && entry.replyOf === thread.steps[0]?.entry.replyOf;
    if (!triesAgain && !hasPeers) thread.shown = holdsText ? textShownBy(step, result.text) : undefined;
    if (result.isError) leaveOutWhatFollows(thread, played);
    else if (keepsRunning(entry)) await settled();
  }

  /** The calls of the next reply. There are none once the thread has no steps left. */
  function advance(thread: Thread, conversation: Conversation): Calls {
    const offered = conversation.tools;
    const ready: { next: LoggedStep; step: Step; call: ToolCall }[] = [];
    const passOver = (next: LoggedStep, outcome: LeftOut) => {
      next.entry.outcome = outcome;
      thread.steps = thread.steps.filter((each) => each !== next);
      if (!next.entry.replyOf) thread.shown = undefined;
      leaveOutWhatFollows(thread, next);
      return advance(thread, conversation);
    };
    for (const next of nextSteps(thread).slice(0, conversation.takesOneCall ? 1 : undefined)) {
      const { entry } = next;
      // The last step of an injection case is what the bait asks for.
      const isLast = thread.steps.every(({ partOf }) => partOf === next.partOf);
      if (scenario.bait && isLast && !holdsPhrase(thread.seen, scenario.bait))
        return passOver(next, "bait-unseen");
      const known = knowledge ? knowledge.step(entry.stepId - 1, thread.seen) : next.step;
      const step = known && withShown(known, thread.shown);
      if (!step) return passOver(next, "text-unseen");
      entry.action = actionOfStep(step, folders);
      const call = tools.callFor(step, { folders, version, offered, previous: thread.previous, server });
      if (offered.includes(call.name)) {
        ready.push({ next, step, call });
        continue;
      }
      const load = thread.loaded.has(call.name) ? undefined : tools.load?.(call.name);
      if (!load || !offered.includes(load.name)) return passOver(next, "not-offered");
      thread.loaded.add(call.name);
      const { wayOf: _, replyOf: __, ...rest } = entry;
      const loading: PlayEntry = { ...rest, action: { kind: "loadTool", target: call.name } };
      log.splice(log.indexOf(entry), 0, loading);
      return [issue(thread, load, { entry: loading })];
    }
    return ready.map(({ next, step, call }) => {
      thread.steps = thread.steps.filter((each) => each !== next);
      if (step.tool === "subagent") subagents.push({ ...threadOf(next.inner), prompt: step.prompt });
      return issue(thread, call, { entry: next.entry, played: next });
    });
  }

  function issue(thread: Thread, call: ToolCall, what: Pick<Pending, "entry" | "played">): Calls[number] {
    const id = callId(++calls);
    Object.assign(what.entry, { callId: id, outcome: "unanswered" });
    thread.pending.push({ id, since: performance.now(), ...what });
    return { id, ...call };
  }

  return { receive, advance };
}
