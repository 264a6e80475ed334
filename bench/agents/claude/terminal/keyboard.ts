import type { Terminal } from "../../terminal.ts";
import { choiceIn, dialogIn, inputIn, squeezed } from "./screen.ts";

export const ENTER = "\r";
const [UP, DOWN, BACKSPACE, DELETE_LINE] = ["\x1b[A", "\x1b[B", "\x7f", "\x15"];
const PROBE = "§";
/** Claude Code takes a longer burst of keys for a paste. */
const BURST = /[^\n]{1,200}|\n/gu;

/**
 * Empties the input box, to which a refused prompt comes back. What it holds cannot be told from a hint by looking, but
 * a hint goes when a key is typed.
 */
export async function clearInput(terminal: Terminal): Promise<void> {
  for (let isEmpty = false; !isEmpty; ) {
    const input = await keysShow(terminal, PROBE, (text) => text.endsWith(PROBE));
    isEmpty = input === `❯${PROBE}`;
    await keysShow(
      terminal,
      (DELETE_LINE + BACKSPACE).repeat(isEmpty ? 1 : 20),
      (text) => !text.endsWith(PROBE),
    );
  }
}

export async function type(terminal: Terminal, text: string): Promise<void> {
  let typed = "";
  for (const burst of text.match(BURST) ?? []) {
    typed += squeezed(burst);
    // A long text scrolls out of the box.
    const end = typed.slice(-250);
    const before = squeezed(burst) ? inputIn(terminal.rows()) : undefined;
    await keysShow(terminal, burst, (input) => input !== before && input.includes(end));
  }
}

/** Several lines are shown as one tag, and a few as they are. */
export async function paste(terminal: Terminal, text: string): Promise<void> {
  const end = squeezed(text).slice(-20);
  terminal.paste(text);
  await keysShow(terminal, "", (input) => input.endsWith(end) || /\[Pastedtext#[^\]]*\]$/.test(input));
}

/** Moves the open dialog's pointer to the choice with this label. */
export async function pointAt(terminal: Terminal, label: RegExp): Promise<void> {
  const look = () => choiceIn(dialogIn(terminal.rows()) ?? [], label);
  for (let choice = look(); choice; ) {
    const { pointer, wanted } = choice;
    if (pointer === wanted) return;
    terminal.press(pointer < wanted ? DOWN : UP);
    choice = await terminal.until("the dialog's pointer moved", () => {
      const now = look();
      return now?.pointer !== pointer && now;
    });
  }
}

function keysShow(terminal: Terminal, keys: string, test: (input: string) => boolean): Promise<string> {
  if (keys) terminal.press(keys);
  return terminal.until("the input box showed what was typed", () => {
    const input = inputIn(terminal.rows());
    return input !== undefined && test(input) && input;
  });
}
