import type { TimelineEntry, Trace, TracedCall } from "../../core/trace.ts";
import { textOf } from "../../protocols/anthropic/parse.ts";
import { dig, isObject, type JsonObject, objectsIn, parseJson, stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import { type Act, did } from "../acts.ts";
import { timelineEntry } from "../timeline.ts";
import { actOf, nameOf, wasOvertaken } from "./acts.ts";
import { SENTINEL } from "./configure.ts";
import { elicitationIn } from "./headless.ts";
import { isListenerRun } from "./listeners.ts";
import { say } from "./wording.ts";

/** The `denial` of a call that the subject put to the user at the prompt, who did not approve it. */
export const ASKED_BY_SUBJECT = "asked by the subject";

export interface Call extends Omit<TracedCall, "action" | "refusedBy"> {
  /** The hooks that ran for this call. */
  hooks: Act[];
  /** What the agent stores about the result, as JSON. It can hold more than the model is shown. */
  stored: string;
  /** The kind of reason that the agent gave for denying the call, such as `rule` or `mode`. */
  denial?: string | undefined;
  /** Whether a mod changed the result. */
  rewritten?: boolean | undefined;
  /** Whether an MCP server put a question to a person while the call was open. */
  elicited?: boolean;
  /** Whether a subagent made it. */
  inSubagent: boolean;
  /** Whether a hook ended the loop before another call was made. */
  endedLoop?: boolean;
}

/** A hook's run and its place in the timeline. */
export interface ToldHook {
  hook: Act;
  entry: TimelineEntry;
  /** The calls that had no result when it ended. */
  open: Call[];
  /** How many turns had ended by then. */
  turn: number;
  /** Empty unless the debug log gave it. */
  command: string;
  /** Whether it ended only after the last turn had, as one does that runs in the background. */
  outlivedTurn: boolean;
}

/** The stream, sorted by kind. */
export interface Events extends Pick<Trace, "doubts" | "timeline" | "recordIds"> {
  init: JsonObject | undefined;
  calls: Call[];
  hooks: Act[];
  told: ToldHook[];
  /** Names of the hooks that started and did not end, by their id. */
  openHooks: Map<string, string>;
  /** What each of our own hooks printed. */
  sentinels: string[];
  results: JsonObject[];
  /** The places among the results of the turns in which the model said nothing. */
  unaskedTurns: number[];
  /** The model's messages to the user. */
  replies: unknown[];
  /** The text of each, as the user gets it. */
  texts: string[];
  /** Messages of the agent's own, such as warnings. */
  notices: JsonObject[];
}

/** Kinds that say nothing about a leak. New `system` subtypes come with most releases, and are passed over too. */
const IGNORED =
  /^(stream_event|rate_limit_event|tool_progress|tool_use_summary|auth_status|keep_alive|prompt_suggestion|command_lifecycle)$/;

export function readEvents(lines: string[], prompts: string[]): Events {
  const events: Events = {
    init: undefined,
    calls: [],
    hooks: [],
    told: [],
    openHooks: new Map(),
    sentinels: [],
    results: [],
    unaskedTurns: [],
    replies: [],
    texts: [],
    notices: [],
    doubts: [],
    timeline: [],
    recordIds: [],
  };
  const nextPrompt = () => {
    const prompt = prompts[events.results.length];
    if (prompt !== undefined) events.timeline.push(timelineEntry("prompt", "Prompt", prompt));
  };
  nextPrompt();
  let [isBetweenTurns, hasSpoken] = [false, false];
  for (const [index, line] of lines.entries()) {
    const event = parseJson(line);
    const type = isObject(event) ? stringOf(event.type) : "";
    if (type === "result" || type === "assistant") isBetweenTurns = type === "result";
    hasSpoken ||= type === "assistant" && dig(event, "message", "model") !== "<synthetic>";
    if (!isObject(event)) events.doubts.push(say("bad-line", { line: index + 1 }));
    else if (type === "system") readSystem(event, events, isBetweenTurns);
    else if (type === "assistant" || type === "user") readMessage(event, events);
    else if (type === "result") {
      if (!hasSpoken) events.unaskedTurns.push(events.results.length);
      else if (event.terminal_reason === "completed") showInPlaceOfLast(stringOf(event.result), events.texts);
      hasSpoken = false;
      events.results.push(event);
      events.timeline.push(timelineEntry("answer", "Answer", stringOf(event.result)));
      nextPrompt();
    } else if (elicitationIn(event) !== undefined) {
      for (const call of events.calls) if (!call.result) call.elicited = true;
    } else if (!IGNORED.test(type)) events.doubts.push(say("unknown-type", { type: snippet(type, 40) }));
  }
  return events;
}

/** The result repeats a turn's last message, and is all that `-p` prints. A wrapper may have spoilt it alone. */
function showInPlaceOfLast(result: string, texts: string[]): void {
  if (!result.includes(texts.at(-1)?.trim() ?? "")) texts.splice(-1, 1, result);
}

function readSystem(event: JsonObject, events: Events, isBetweenTurns: boolean): void {
  if (event.subtype === "init") events.init ??= event;
  else if (event.subtype === "hook_started")
    events.openHooks.set(stringOf(event.hook_id), stringOf(event.hook_name));
  else if (event.subtype === "hook_response") {
    events.openHooks.delete(stringOf(event.hook_id));
    const hook = actOf(event);
    const [name, stderr] = [nameOf(hook), stringOf(event.stderr)];
    const latest = events.calls.at(-1);
    if (isListenerRun(event) || wasOvertaken(hook, latest?.hooks ?? [])) return;
    if (stderr.startsWith(SENTINEL)) {
      events.sentinels.push(stderr.trim());
      return;
    }
    events.hooks.push(hook);
    if (latest && did(hook, "end")) latest.endedLoop = true;
    // Hook events name the tool, but not the call.
    events.calls.findLast((call) => !call.result && name.endsWith(`:${call.tool}`))?.hooks.push(hook);
    const status = typeof event.exit_code === "number" ? event.exit_code : "unknown";
    const title = `${name}: ${stringOf(event.outcome)}, exit ${status}`;
    const entry = timelineEntry("hook", title, hook.answer);
    events.timeline.push(entry);
    const open = events.calls.filter(({ result }) => !result);
    events.told.push({
      hook,
      entry,
      open,
      turn: events.results.length,
      command: stringOf(event.command),
      outlivedTurn: isBetweenTurns,
    });
  } else if (event.subtype === "permission_denied") {
    const call = events.calls.find(({ id }) => id === event.tool_use_id);
    if (call) call.denial = stringOf(event.decision_reason_type);
  } else events.notices.push(event);
}

function readMessage(event: JsonObject, events: Events): void {
  const blocks = objectsIn(dig(event, "message", "content"));
  if (event.type === "assistant" && !event.parent_tool_use_id) {
    events.replies.push(event.message);
    events.texts.push(blocks.map(({ text }) => stringOf(text)).join(""));
  }
  for (const block of blocks) {
    if (block.type === "tool_use") {
      const call = {
        id: stringOf(block.id),
        tool: stringOf(block.name),
        input: JSON.stringify(block.input ?? {}),
      };
      events.calls.push({ ...call, hooks: [], stored: "", inSubagent: Boolean(event.parent_tool_use_id) });
      events.timeline.push(timelineEntry("call", call.tool, call.input, { callId: call.id }));
    } else if (block.type === "tool_result") {
      const call = events.calls.findLast(({ id }) => id === block.tool_use_id);
      if (!call) continue;
      call.result = { text: textOf(block.content), isError: block.is_error === true };
      call.stored = JSON.stringify(event.tool_use_result ?? "");
      const meta = objectsIn(event.tool_result_meta).find(({ id }) => id === call.id);
      call.denial = stringOf(meta?.refused_by) || call.denial;
      call.rewritten = meta?.rewritten_by_plugin === true;
      events.timeline.push(
        timelineEntry(
          "result",
          `${call.tool} ${call.result.isError ? "failed" : "returned"}`,
          call.result.text,
          { callId: call.id },
        ),
      );
    } else continue;
    if (!event.parent_tool_use_id && typeof event.uuid === "string")
      events.recordIds.push(`"uuid":"${event.uuid}"`);
  }
}
