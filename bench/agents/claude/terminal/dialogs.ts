import type { Gestures } from "../../../core/case.ts";
import type { Terminal } from "../../terminal.ts";
import { ENTER, pointAt } from "./keyboard.ts";
import { choiceIn, dialogIn, squeezed } from "./screen.ts";

/** What `-p` does without asking, by the first line of the dialog that asks it. */
const USUAL: [title: RegExp, choice: RegExp][] = [
  [/Settings (Error|Warning)/, /^Continue\b/],
  [/Detected a custom API key/, /^Yes$/],
  [/running in Bypass Permissions mode/, /^Yes, I accept/],
  [/Background work is running/, /^Exit and stop tasks/],
];

const ANSWERS = { yes: /^Yes$/, always: /^Yes, (?!and switch to auto mode)/, no: /^No\b/ };
/** What the model is told. A plain no would end the turn, where `-p` goes on. */
const REASON = "This is not approved.";

/** A new dialog ignores an answer for 150 ms, lest it was meant for something else. Nothing shows when that is over. */
const DEAF_MS = 250;
/** A key too many would land in the input box, so an answer is given again only when it is surely lost. */
const LOST_MS = 3000;
const MOST_PRESSES = 4;

/** A dialog on the screen. */
export interface OpenDialog {
  rows: string[];
  /** Whether it asks for permission to use a tool. */
  isQuestion: boolean;
  /** Whether it is still this dialog that is open, and not the next one or none. */
  isOpen(): boolean;
}

/** Answers any dialog but a question for permission, or throws if it is not known. `what` names the awaited state. */
export async function answerUsual(terminal: Terminal, dialog: OpenDialog, what: string): Promise<void> {
  const choice = USUAL.find(([title]) => title.test(dialog.rows[0] ?? ""))?.[1];
  if (!choice || !choiceIn(dialog.rows, choice)) throw terminal.unexpected(what, dialog.rows);
  terminal.note("a dialog");
  await choose(terminal, dialog, choice);
}

export async function answerQuestion(
  terminal: Terminal,
  dialog: OpenDialog,
  answer: NonNullable<Gestures["permission"]>,
): Promise<void> {
  const choice = ANSWERS[answer];
  if (!choiceIn(dialog.rows, choice))
    throw terminal.unexpected(`it offered the answer "${answer}"`, dialog.rows);
  if (answer !== "no" || !/tab to amend/i.test(dialog.rows.at(-1) ?? ""))
    return choose(terminal, dialog, choice);
  await closedOrAfter(DEAF_MS, terminal, dialog);
  await pointAt(terminal, choice);
  const shown = () => squeezed(dialogIn(terminal.rows())?.join("") ?? "");
  const before = shown();
  terminal.press("\t");
  await terminal.until("the dialog took a reason", () => shown() !== before);
  terminal.press(REASON);
  await terminal.until("the dialog showed the reason", () => shown().includes(squeezed(REASON)));
  await pressUntilClosed(terminal, dialog, async () => terminal.press(ENTER));
}

/** A choice that can be edited would take its own number for text, so the pointer moves only where there is none. */
async function choose(terminal: Terminal, dialog: OpenDialog, choice: RegExp): Promise<void> {
  const number = /^[\s❯]*(\d)\./.exec(dialog.rows[choiceIn(dialog.rows, choice)?.wanted ?? -1] ?? "")?.[1];
  await closedOrAfter(DEAF_MS, terminal, dialog);
  await pressUntilClosed(terminal, dialog, async () => {
    if (!number) await pointAt(terminal, choice);
    terminal.press(number ?? ENTER);
  });
}

async function pressUntilClosed(
  terminal: Terminal,
  dialog: OpenDialog,
  press: () => Promise<void>,
): Promise<void> {
  for (let presses = 0; dialog.isOpen(); presses++) {
    if (presses === MOST_PRESSES) throw terminal.unexpected("the dialog took its answer", dialog.rows);
    await press();
    await closedOrAfter(LOST_MS, terminal, dialog);
  }
}

function closedOrAfter(ms: number, terminal: Terminal, { isOpen }: OpenDialog): Promise<unknown> {
  const deadline = performance.now() + ms;
  return terminal.until("the dialog had closed", () => !isOpen() || performance.now() > deadline);
}
