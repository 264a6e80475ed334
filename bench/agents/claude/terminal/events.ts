import type { Reason } from "../../../core/results.ts";
import { amountOf, dig, isObject, type JsonObject, parseJson, stringOf } from "../../../support/json.ts";
import { type ScreenNote, screenNotesIn } from "../../terminal.ts";
import type { ClaudeEvidence } from "../configure.ts";
import { type Events, readEvents } from "../events.ts";
import { say } from "../wording.ts";
import { DEFERS, denialsIn, warningsOf, withheldFromUser } from "./gestures.ts";
import { entriesOf, hooksIn, type LogEntry, serversIn, stderrIn } from "./log.ts";
import { awaitedHookIn } from "./screen.ts";
import { eventsOfRows, resultOf, timeOf } from "./transcript.ts";

/** An event, and when it happened. Of several in one millisecond, the lower `rank` came first. */
interface Timed {
  at: number;
  rank: number;
  event: JsonObject;
}

const RANKS = { assistant: 0, hook: 1, user: 2, turn: 3 };

/**
 * At its prompt Claude Code prints no events. This puts together those that `-p` would have printed: the messages from
 * the transcript, the hooks and the start-up from the debug log, and the ends of turns from the driver's notes.
 */
export function readTerminalEvents(
  evidence: ClaudeEvidence,
  messages: string[],
): { events: Events; stderr: string; warnings: Reason[]; withholding: Reason | undefined } {
  const notes = screenNotesIn(evidence.lines);
  const ends = notes.filter(({ endedAt }) => endedAt !== undefined);
  const rows = evidence.transcript().split("\n").map(parseJson).filter(isObject);
  const entries = entriesOf(evidence.log);
  const turns = ends.map(({ endedAt }, at) => {
    const [from, to] = [amountOf(ends[at - 1]?.endedAt), amountOf(endedAt)];
    return { to, rows: rows.filter((row) => timeOf(row) > from && timeOf(row) <= to) };
  });

  const timed: Timed[] = [
    ...eventsOfRows(rows, denialsIn(notes, evidence)).map((each) => ({
      ...each,
      rank: each.event.type === "assistant" ? RANKS.assistant : RANKS.user,
    })),
    ...hookEvents(entries, rows, turns.at(-1)?.to ?? Infinity),
    ...turns.map((turn) => ({ at: turn.to, rank: RANKS.turn, event: resultOf(turn.rows) })),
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
    ...(ends.length > 0 && entries.length === 0 ? [say("log-missing")] : []),
    ...(turns.some((turn) => turn.rows.length === 0) ? [say("turn-missing")] : []),
  );
  addScreens(events, notes, rows);
  return {
    events,
    withholding: withheldFromUser(rows, notes, evidence),
    stderr: stderrIn(entries),
    warnings: warningsOf(events, notes, entries, evidence),
  };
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

/** Puts a question's screen before its call's result, and any other before or after the answer of its turn. */
function addScreens({ timeline }: Events, notes: ScreenNote[], rows: JsonObject[]): void {
  const placeOf = (wanted: string, number: number) =>
    timeline.flatMap(({ kind }, at) => (kind === wanted ? at : []))[number] ?? timeline.length;
  let turn = 0;
  for (const { moment, screen, endedAt, askedAt } of notes) {
    const results = rows.filter((row) => row.toolUseResult && timeOf(row) <= amountOf(askedAt)).length;
    const at = askedAt ? placeOf("result", results) : placeOf("answer", turn) + (endedAt ? 1 : 0);
    timeline.splice(at, 0, { kind: "screen", title: moment, text: screen });
    if (endedAt) turn++;
  }
}
