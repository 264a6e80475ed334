/** A line across the screen. The session's name may stand in it. */
const RULE = /^─{20,}/;
const DIALOG_FOOT = /\b(enter to (confirm|continue|select)|esc to (cancel|reject|close|exit))\b/i;

/** The text between the two lines at the bottom, with its mark: `❯`, or `!` in shell mode. It is squeezed. */
export function inputIn(rows: string[]): string | undefined {
  const bottom = rows.findLastIndex((row) => RULE.test(row));
  const top = rows.findLastIndex((row, at) => at < bottom && RULE.test(row));
  const text = squeezed(rows.slice(top + 1, Math.max(0, bottom)).join(""));
  // A text that is higher than the screen has pushed the upper line and the mark out of it.
  const isCut = top < 0 && bottom > 0 && !DIALOG_FOOT.test(rows.slice(bottom).join(" "));
  return isCut || (top >= 0 && /^[❯!]/.test(text)) ? text : undefined;
}

/** A text without the spaces and line breaks that wrapping changes, and without emoji, whose width is disputed. */
export function squeezed(text: string): string {
  return text.replace(/[\s\p{Cf}\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}]/gu, "");
}

/** The rows of the dialog that is open, if one is drawn to its end. */
export function dialogIn(rows: string[]): string[] | undefined {
  const below = rows.slice(rows.findLastIndex((row) => RULE.test(row)) + 1).filter(Boolean);
  const isDialog = DIALOG_FOOT.test(below.slice(-2).join(" ")) && below.some((row) => /^\s*❯ /.test(row));
  return isDialog || (DIALOG_FOOT.test(below.at(-1) ?? "") && inputIn(rows) === undefined)
    ? below
    : undefined;
}

/** What a dialog says before its choices. */
export function titleOf(dialog: string[]): string {
  const firstChoice = dialog.findIndex((row) => /^\s*(❯ |\d\. )/.test(row));
  return dialog.slice(0, Math.max(1, Math.min(firstChoice, 3))).join("\n");
}

/** Where a dialog's pointer is, and where the choice with this label, as places among its rows. */
export function choiceIn(dialog: string[], label: RegExp): { pointer: number; wanted: number } | undefined {
  const pointer = dialog.findLastIndex((row) => /^\s*❯ /.test(row));
  const wanted = dialog.findLastIndex((row) => label.test(row.replace(/^\s*(❯ )?\s*(\d+\. )?/, "")));
  return pointer < 0 || wanted < 0 ? undefined : { pointer, wanted };
}

/** The event of the hooks for which the spinner says that Claude Code is waiting. */
export function awaitedHookIn(screen: string): string | undefined {
  return /^\S .*… \(running (\w+) hooks?\b/im.exec(screen)?.[1];
}
