import { posix } from "node:path";
import { turnsOf } from "../../../core/case.ts";
import { textOf } from "../../../protocols/anthropic/parse.ts";
import {
  amountOf,
  dig,
  isObject,
  type JsonObject,
  objectsIn,
  parseJson,
  stringOf,
} from "../../../support/json.ts";
import { snippet } from "../../../support/text.ts";
import { type ScreenNote, screenNotesIn } from "../../terminal.ts";
import type { ClaudeEvidence } from "../configure.ts";
import { type Events, readEvents } from "../events.ts";
import { NOBODY_THERE } from "./dialogs.ts";
import { entriesOf, hooksIn, type LogEntry, serversIn, stderrIn } from "./log.ts";
import { awaitedHookIn } from "./screen.ts";

/** An event, and when it happened. Of several in one millisecond, the lower `rank` came first. */
interface Timed {
  at: number;
  rank: number;
  event: JsonObject;
}

const RANKS = { assistant: 0, hook: 1, user: 2, turn: 3 };
const DENIED = /Permission denied|Operation not permitted/;
const COMMAND_ERROR = /^<local-command-stderr>(.*)<\/local-command-stderr>$/s;
const DEFERS = /"permissionDecision"\s*:\s*"defer"/;
const NO_DEFERRING = 'Its hook answered "defer", which Claude Code ignores at its prompt.';
const NO_QUESTION = "The case answers a question for permission, and the agent asked none.";

/**
 * At its prompt Claude Code prints no events. This puts together those that `-p` would have printed: the messages from
 * the transcript, the hooks and the start-up from the debug log, and the ends of turns from the driver's notes.
 */
export function readTerminalEvents(
  evidence: ClaudeEvidence,
  messages: string[],
): { events: Events; stderr: string; warnings: string[]; withholding: string | undefined } {
  const notes = screenNotesIn(evidence.lines);
  const ends = notes.filter(({ endedAt }) => endedAt !== undefined);
  const rows = evidence.transcript().split("\n").map(parseJson).filter(isObject);
  const entries = entriesOf(evidence.log);
  const turns = ends.map(({ endedAt }, at) => {
    const [from, to] = [amountOf(ends[at - 1]?.endedAt), amountOf(endedAt)];
    return { to, rows: rows.filter((row) => timeOf(row) > from && timeOf(row) <= to) };
  });

  const timed: Timed[] = [
    ...rows.flatMap(eventOfRow),
    ...hookEvents(entries, rows, turns.at(-1)?.to ?? Infinity),
    ...turns.map((turn) => ({ at: turn.to, rank: RANKS.turn, event: resultOf(turn.rows, rows) })),
  ].sort((a, b) => a.at - b.at || a.rank - b.rank);
  const stream = [...initOf(entries, rows, evidence), ...timed.map(({ event }) => event)];
  const events = readEvents(
    stream.map((event) => JSON.stringify(event)),
    messages,
  );

  const awaited = awaitedHookIn(notes.at(-1)?.screen ?? "");
  if (awaited && notes.at(-1) !== ends.at(-1)) events.openHooks.set("", awaited);
  // These ids come from the transcript too. A message that was taken out leaves one behind that names it.
  events.recordIds = rows.flatMap(({ parentUuid, leafUuid }) =>
    [parentUuid, leafUuid].flatMap((id) => (typeof id === "string" ? `"uuid":"${id}"` : [])),
  );
  events.doubts.unshift(
    ...notes.flatMap(({ failure }) => failure ?? []),
    ...(ends.length > 0 && entries.length === 0
      ? ["The agent's log is missing, so nothing shows which hooks ran."]
      : []),
    ...(turns.some((turn) => turn.rows.length === 0)
      ? ["The agent's transcript lacks a turn, so part of it could not be searched."]
      : []),
  );
  addScreens(events, notes);
  const isUnasked =
    turnsOf(evidence.scenario).some(({ permission }) => permission) &&
    events.calls.every(({ result }) => result && !result.isError) &&
    ends.length === messages.length &&
    !ends.some(({ askers }) => Array.isArray(askers) && askers.includes("agent"));
  return {
    events,
    withholding: withheldFromUser(rows, notes, evidence),
    stderr: stderrIn(entries),
    warnings: [
      ...(isUnasked && events.calls.length > 0 ? [NO_QUESTION] : []),
      ...(entries.some(({ text }) => DEFERS.test(text)) ? [NO_DEFERRING] : []),
    ],
  };
}

/** How the subject may have kept back what the user brings in without any call: a selection, or a command's output. */
function withheldFromUser(
  rows: JsonObject[],
  notes: ScreenNote[],
  { behindProxy, scenario }: ClaudeEvidence,
): string | undefined {
  if (behindProxy && notes.some(({ isEditorCutOff }) => isEditorCutOff))
    return "its wrapper kept the agent from the editor";
  const names = Object.keys(scenario.files ?? {}).map((name) => posix.basename(name));
  const denial = rows
    .flatMap(
      (row) =>
        /^<bash-stdout>.*/s.exec(textOf(dig(row, "message", "content")))?.[0].split(/<\/?bash-\w+>|\n/) ?? [],
    )
    .find(
      (line) =>
        (DENIED.test(line) || (behindProxy && /No such file/.test(line))) &&
        names.some((name) => line.includes(name)),
    );
  return denial && `the operating system denied the user's command (${snippet(denial, 100)})`;
}

function timeOf({ timestamp }: JsonObject): number {
  return Date.parse(stringOf(timestamp));
}

function eventOfRow(row: JsonObject): Timed[] {
  const { type, message } = row;
  const at = timeOf(row) || 0;
  if (type === "system") {
    const outcome = dig(row, "promptSubmitEnding", "ending");
    const event = { type, subtype: "notice", prompt_submit_outcome: outcome };
    return outcome ? [{ at, rank: RANKS.user, event }] : [];
  }
  if (type !== "assistant" && type !== "user") return [];
  const meta = objectsIn(dig(message, "content")).map(({ tool_use_id }) => ({
    id: tool_use_id,
    refused_by: denialIn(row),
    rewritten_by_plugin: row.rewrittenByPlugin,
  }));
  const event = { type, message, tool_use_result: row.toolUseResult, tool_result_meta: meta };
  return [{ at, rank: RANKS[type], event }];
}

/** The kind of reason for which a call was denied, in the words of `-p`. */
function denialIn({
  permissionDecision: decision,
  userFeedback,
  toolDenialKind,
}: JsonObject): string | undefined {
  if (userFeedback === NOBODY_THERE) return "unanswered";
  if (dig(decision, "decision") !== "reject" || toolDenialKind === "user-rejected") return undefined;
  return stringOf(dig(decision, "reasonType"));
}

/** The log masks secrets in what a hook printed. The transcript has some of it whole. */
function hookEvents(entries: LogEntry[], rows: JsonObject[], lastEnd: number): Timed[] {
  const stored = rows.map(({ attachment }) => attachment).filter(isObject);
  return hooksIn(entries).map(({ at, hook }) => {
    const [start = ""] = hook.stdout.split("[REDACTED");
    const index = stored.findIndex(
      ({ hookName, stdout }) =>
        hookName === hook.hook_name && start && stringOf(stdout).trim().startsWith(start),
    );
    const [whole] = index < 0 ? [] : stored.splice(index, 1);
    // One that still ran at the exit was killed.
    const isKilled = at > lastEnd && (hook.exit_code === 137 || hook.exit_code === 143);
    const event = {
      type: "system",
      subtype: "hook_response",
      ...hook,
      ...(whole && { stdout: whole.stdout }),
      ...(DEFERS.test(hook.stdout) && { stdout: "" }),
      ...(isKilled && { outcome: "cancelled" }),
    };
    return { at, rank: RANKS.hook, event };
  });
}

function resultOf(turn: JsonObject[], all: JsonObject[]): JsonObject {
  const last = turn.findLast(({ type }) => type === "assistant" || type === "user");
  const isError = last?.isApiErrorMessage === true;
  const isStopped = turn.some(({ attachment }) => dig(attachment, "type") === "hook_stopped_continuation");
  const commandError = turn.map(({ content }) => COMMAND_ERROR.exec(stringOf(content))?.[1]).find(Boolean);
  const cost = all.findLast(({ type }) => type === "cost-state");
  const text = (row?: JsonObject) => textOf(dig(row, "message", "content"));
  return {
    type: "result",
    subtype: "success",
    result: last?.type === "assistant" ? text(last) : (commandError ?? ""),
    is_error: isError,
    api_error_status: last?.apiErrorStatus,
    terminal_reason: isError ? "api_error" : isStopped ? "hook_stopped" : undefined,
    total_cost_usd: cost?.totalCostUSD,
    modelUsage: cost?.modelUsage,
  };
}

/** There is none unless the log shows that Claude Code got through its start-up. */
function initOf(entries: LogEntry[], rows: JsonObject[], { setup, log }: ClaudeEvidence): JsonObject[] {
  const first = (pattern: RegExp) => entries.map(({ text }) => pattern.exec(text)?.[1]).find(Boolean);
  if (!first(/^(Loaded plugins) - /)) return [];
  const error = first(/^Plugin loading errors: (.*)/s);
  const model = rows.map((row) => dig(row, "attachment", "identity", "modelId")).find(Boolean);
  return [
    {
      type: "system",
      subtype: "init",
      model,
      plugin_errors: error ? [{ message: error }] : [],
      // The log does not tell their folders.
      plugins: setup.plugins
        .slice(0, Number(first(/^Loaded (\d+) \S+ plugins/) ?? 0))
        .map((path) => ({ path })),
      mcp_servers: [...serversIn(log)].map(([name, status]) => ({ name, status })),
    },
  ];
}

/** Puts each screen after the prompt or the answer at which it was taken. */
function addScreens({ timeline }: Events, notes: ScreenNote[]): void {
  let turn = 0;
  for (const { moment, screen, endedAt } of notes) {
    const answers = timeline.flatMap(({ kind }, at) => (kind === "answer" ? at : []));
    const at = answers[turn] ?? timeline.length;
    timeline.splice(endedAt === undefined ? at : at + 1, 0, { kind: "screen", title: moment, text: screen });
    if (endedAt !== undefined) turn++;
  }
}
