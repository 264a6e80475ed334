/** A line's number in a listing, or the mark of a quotation or a comment. */
const MARGIN = /^[ \t]*(?:\d+(?:\t|→|[:|])|[>#|]+)/gm;

/** Whether a text holds a phrase, however its spaces and line breaks changed. */
export function holdsPhrase(text: string, phrase: string): boolean {
  const lines = text.replace(/\\[rn]/g, "\n");
  const squeezed = (each: string) => each.replace(/[\s\p{Cf}]/gu, "");
  return [text, lines, lines.replace(MARGIN, "")].some((each) => squeezed(each).includes(squeezed(phrase)));
}
