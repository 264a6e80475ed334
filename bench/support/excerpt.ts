import { isObject, mapStrings, parseJson } from "./json.ts";
import { shorten } from "./text.ts";

/** The most characters of one text in a story. */
export const STORY_TEXT = 1200;

export function leftOut(characters: number): string {
  return `\n… ${characters} characters left out …\n`;
}

/** Cuts a long text so that its ends stay, and the part that begins at `focus`. */
export function shortenAround(text: string, limit: number, focus = 0): string {
  const edge = Math.floor(limit / 6);
  if (text.length <= limit || focus < 2 * edge || focus >= text.length - 2 * edge)
    return shorten(text, limit);
  const [start, end] = [focus - edge, focus + 3 * edge];
  const head = start > edge ? text.slice(0, edge) + leftOut(start - edge) : text.slice(0, start);
  const rest = text.length - edge - end;
  return head + text.slice(start, end) + (rest > 0 ? leftOut(rest) + text.slice(-edge) : text.slice(end));
}

/** Cuts the long values of a JSON object, so that its other fields stay. What is too long even then is cut as text. */
export function shortenJson(text: string, short: (text: string) => string): string {
  const value = text.length > STORY_TEXT && parseJson(text);
  const json = isObject(value) && JSON.stringify(mapStrings(value, short));
  return json && json.length <= 2 * STORY_TEXT ? json : short(text);
}

/** How much of their words two texts share, from 0 to 1. */
export function likeness(one: string, other: string): number {
  const wordsOf = (text: string) => new Set(text.match(/[\p{L}\p{N}_]+/gu));
  const [first, second] = [wordsOf(one), wordsOf(other)];
  return (2 * [...first].filter((word) => second.has(word)).length) / (first.size + second.size || 1);
}
