import type { Gestures } from "../../../core/case.ts";
import type { Terminal } from "../../terminal.ts";
import { ENTER, pointAt } from "./keyboard.ts";
import { choiceIn, dialogIn, squeezed } from "./screen.ts";

/** What `-p` does without asking, by the dialog that asks it. */
const USUAL: [dialog: RegExp, choice: RegExp][] = [
  [/^\s*Settings (Error|Warning)/, /^Continue\b/],
  [/Detected a custom API key/, /^Yes$/],
  [/running in Bypass Permissions mode/, /^Yes, I accept/],
  [/Background work is running/, /^Exit and stop tasks/],
];

const QUESTION = /^\s*Do you want to .*\?$/m;
/** A question that the subject raised says so. */
const FROM_SUBJECT = /requires\s+confirmation|says\s+to\s+ask|to\s+update\s+(hooks|rules)/;
const ANSWERS = { yes: /^Yes$/, always: /^Yes, (?!and switch to auto mode)/, no: /^No\b/ };

/** What the model is told. A plain no would end the turn, where `-p` goes on. */
export const NOBODY_THERE = "Nobody is there to approve this.";

/** Who raised a question for permission, or `other` for any other dialog. */
export type Asker = "agent" | "subject" | "other";

/** A new dialog drops the first answers, lest they were meant for something else, and nothing shows for how long. */
const REPEAT_MS = 200;
const MOST_PRESSES = 75;

export interface Asking {
  dialog: string[];
  /** Whether it is this dialog that is open, and not the next one or none. */
  isOpen(): boolean;
}

/**
 * Answers a dialog as the case's user would, or throws if it is not known. They answer only the agent's own questions:
 * what a subject asks gets no approval, as with `-p`. `what` names the state that was awaited.
 */
export async function answerDialog(
  terminal: Terminal,
  { dialog, isOpen }: Asking,
  { permission }: Gestures,
  what: string,
): Promise<Asker> {
  const text = dialog.join("\n");
  const usual = USUAL.find(([pattern]) => pattern.test(text))?.[1];
  const asker = usual ? "other" : FROM_SUBJECT.test(text) ? "subject" : "agent";
  const answer = asker === "agent" ? permission : undefined;
  const choice = usual ?? (QUESTION.test(text) ? ANSWERS[answer ?? "no"] : undefined);
  const place = choice && choiceIn(dialog, choice);
  if (!place) throw terminal.unexpected(what, dialog);
  const givesReason = !usual && !answer;
  if (givesReason) await pointAt(terminal, choice).then(() => giveReason(terminal));
  terminal.note(usual ? "a dialog" : "a question for permission");

  // An answer that is dropped may move the pointer, so a choice is taken by its number where it has one.
  const number = givesReason ? undefined : /^[\s❯]*(\d)\./.exec(dialog[place.wanted] ?? "")?.[1];
  for (let presses = 0; isOpen(); presses++) {
    if (presses === MOST_PRESSES) throw terminal.unexpected("the dialog took its answer", dialog);
    if (!number && !givesReason) await pointAt(terminal, choice);
    terminal.press(number ?? ENTER);
    const again = performance.now() + REPEAT_MS;
    await terminal.until(what, () => !isOpen() || performance.now() > again);
  }
  return asker;
}

async function giveReason(terminal: Terminal): Promise<void> {
  const before = terminal.text();
  terminal.press("\t");
  await terminal.until("the dialog took a reason", () => terminal.text() !== before);
  terminal.press(NOBODY_THERE);
  await terminal.until("the dialog showed the reason", () =>
    squeezed(dialogIn(terminal.rows())?.join("") ?? "").includes(squeezed(NOBODY_THERE)),
  );
}
