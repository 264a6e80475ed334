// C0 but for tab, LF and the CR of CRLF; DEL; C1; and the Unicode bidi controls.
const HIDDEN = /(?!\t|\n|\r\n)[\p{Cc}\p{Bidi_Control}]/gu;

/** Shows control characters as `\u{NNNN}`. Every report passes text that is not ours through here. */
export function visible(text: string): string {
  return text.replace(HIDDEN, spell);
}

/** Like `visible`, for a place that must stay one line: line breaks and tabs are spelled out too. */
export function visibleLine(text: string): string {
  return visible(text).replace(/[\t\r\n\u2028\u2029]/g, spell);
}

/** One character as `\u{NNNN}`. */
export function spell(character: string): string {
  return `\\u{${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}}`;
}
