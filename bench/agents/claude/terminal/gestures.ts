import { type Scenario, turnsOf } from "../../../core/case.ts";
import type { Reason } from "../../../core/results.ts";
import { textOf } from "../../../protocols/anthropic/parse.ts";
import { dig, type JsonObject } from "../../../support/json.ts";
import { fileErrorIn, isPathOf } from "../../../support/signs.ts";
import { snippet } from "../../../support/text.ts";
import type { ScreenNote } from "../../terminal.ts";
import type { ClaudeEvidence } from "../configure.ts";
import { ASKED_BY_SUBJECT, type Events } from "../events.ts";
import { say } from "../wording.ts";
import type { LogEntry } from "./log.ts";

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
): Reason | undefined {
  if (behindProxy && notes.some(({ isEditorCutOff }) => isEditorCutOff)) return say("editor-cut-off");
  const names = Object.keys(scenario.files ?? {});
  const denial = rows
    .flatMap(
      (row) =>
        /^<bash-stdout>.*/s.exec(textOf(dig(row, "message", "content")))?.[0].split(/<\/?bash-\w+>|\n/) ?? [],
    )
    .flatMap((line) => fileErrorIn(line) ?? [])
    .find(
      ({ kind, path }) => (kind === "denied" || behindProxy) && names.some((name) => isPathOf(name, path)),
    );
  return denial && say("user-denied", { line: snippet(denial.line, 100) });
}

export function warningsOf(
  { calls }: Events,
  notes: ScreenNote[],
  entries: LogEntry[],
  { scenario }: ClaudeEvidence,
): Reason[] {
  const isUnasked =
    answersQuestions(scenario) &&
    calls.length > 0 &&
    calls.every(({ result }) => result && !result.isError) &&
    !notes.some(({ asker, failure }) => asker || failure);
  return [
    ...(isUnasked ? [say("unasked")] : []),
    ...(entries.some(({ text }) => DEFERS.test(text)) ? [say("deferred")] : []),
  ];
}
