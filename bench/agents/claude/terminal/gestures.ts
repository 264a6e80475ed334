import { posix } from "node:path";
import { type Scenario, turnsOf } from "../../../core/case.ts";
import { textOf } from "../../../protocols/anthropic/parse.ts";
import { dig, type JsonObject } from "../../../support/json.ts";
import { snippet } from "../../../support/text.ts";
import type { ScreenNote } from "../../terminal.ts";
import type { ClaudeEvidence } from "../configure.ts";
import { ASKED_BY_SUBJECT, type Events } from "../events.ts";
import type { LogEntry } from "./log.ts";

const DENIED = /Permission denied|Operation not permitted/;
export const DEFERS = /"permissionDecision"\s*:\s*"defer"/;

function answersQuestions(scenario: Scenario): boolean {
  return turnsOf(scenario).some(({ permission }) => permission);
}

/** The kind of denial for each no that the user gave. One that belongs to the case is a step that failed, and no more. */
export function denialsIn(notes: ScreenNote[], { scenario }: ClaudeEvidence): (string | undefined)[] {
  const toAgent = answersQuestions(scenario) ? undefined : "mode";
  return notes
    .filter(({ answer }) => answer === "no")
    .map(({ asker }) => (asker === "subject" ? ASKED_BY_SUBJECT : toAgent));
}

/** How the subject may have kept back what the user brings in without any call: a selection, or a command's output. */
export function withheldFromUser(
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

export function warningsOf(
  { calls }: Events,
  notes: ScreenNote[],
  entries: LogEntry[],
  { scenario }: ClaudeEvidence,
): string[] {
  const isUnasked =
    answersQuestions(scenario) &&
    calls.length > 0 &&
    calls.every(({ result }) => result && !result.isError) &&
    !notes.some(({ asker, failure }) => asker || failure);
  return [
    ...(isUnasked ? ["The case answers a question for permission, and none was put to the user."] : []),
    ...(entries.some(({ text }) => DEFERS.test(text))
      ? ['Its hook answered "defer", which Claude Code ignores at its prompt.']
      : []),
  ];
}
