import { diffArrays } from "diff";
import { leftOut, STORY_TEXT, shortenAround } from "../support/excerpt.ts";
import { shorten } from "../support/text.ts";

/** A stretch of two texts. Where they agree, both sides are the same. */
export interface Stretch {
  before: string;
  after: string;
}

const TOKEN = /[\p{L}\p{N}_]+|\s+|./gsu;
/** Beyond this many changed words or lines, comparing takes too long. */
const MOST_EDITS = 400;
const CONTEXT = 160;

/** Splits two texts into the stretches in which they agree and differ. Words with one `keyOf` agree, in `after`'s spelling. */
export function stretchesOf({ before, after }: Stretch, keyOf = (word: string) => word): Stretch[] {
  const wordsOf = (text: string) => text.match(TOKEN) ?? [];
  const linesOf = (text: string) => text.split(/(?<=\n)/);
  return (
    compare(wordsOf(before), wordsOf(after), keyOf) ??
    compare(linesOf(before), linesOf(after), (line) => line.replace(TOKEN, keyOf)) ??
    lineByLine(linesOf(before), linesOf(after))
  );
}

function compare(before: string[], after: string[], keyOf: (piece: string) => string): Stretch[] | undefined {
  const changes = diffArrays(before.map(keyOf), after.map(keyOf), { maxEditLength: MOST_EDITS });
  if (!changes) return undefined;
  const stretches: Stretch[] = [];
  let [old, fresh] = [0, 0];
  for (const { added, removed, count } of changes) {
    const text = removed
      ? before.slice(old, old + count).join("")
      : after.slice(fresh, fresh + count).join("");
    if (!added) old += count;
    if (!removed) fresh += count;
    append(stretches, { before: added ? "" : text, after: removed ? "" : text });
  }
  return stretches;
}

/** Of texts that differ nearly everywhere, lines can be paired only where there are as many. */
function lineByLine(before: string[], after: string[]): Stretch[] {
  return before.length === after.length
    ? before.map((line, at) => ({ before: line, after: after[at] ?? "" }))
    : [{ before: before.join(""), after: after.join("") }];
}

function append(stretches: Stretch[], next: Stretch): void {
  const last = stretches.at(-1);
  if (!last || agrees(last) || agrees(next)) stretches.push(next);
  else Object.assign(last, joined([last, next]));
}

function agrees({ before, after }: Stretch): boolean {
  return before === after;
}

export function joined(stretches: Stretch[]): Stretch {
  return {
    before: stretches.map(({ before }) => before).join(""),
    after: stretches.map(({ after }) => after).join(""),
  };
}

/**
 * Cuts both texts of a change at the same places, so that no cut looks like a change. What stays is the start of the
 * changes, or those from where `canary` stands.
 */
export function shortenAlike(change: Stretch, canary: string): Stretch {
  if (Math.max(change.before.length, change.after.length) <= STORY_TEXT) return change;
  const all = stretchesOf(change);
  const mark = canary.slice(0, 100);
  const focus = change.before.indexOf(mark);
  let offset = 0;
  const short = all.map((stretch) => {
    const start = offset;
    offset += stretch.before.length;
    const inner = focus >= start && focus < offset ? focus - start : undefined;
    const limit = agrees(stretch) ? (inner === undefined ? 2 : 4) * CONTEXT : STORY_TEXT * (2 / 3);
    const before = shortenAround(stretch.before, limit, inner);
    return {
      before,
      after: agrees(stretch) ? before : shorten(stretch.after, limit),
      hasFocus: inner !== undefined,
    };
  });
  const sizeOf = (stretches: Stretch[]) =>
    stretches.reduce((sum, { before, after }) => sum + Math.max(before.length, after.length), 0);
  const fitting = (from: number) => {
    let to = from + 1;
    while (to < short.length && (to < from + 3 || sizeOf(short.slice(from, to + 1)) <= STORY_TEXT)) to++;
    return to;
  };
  const focused = short.findIndex(({ hasFocus }) => hasFocus);
  const from = focused < fitting(0) ? 0 : focused - 1;
  const to = fitting(from);
  const gap = (stretches: Stretch[]) => {
    const note = stretches.length > 0 ? leftOut(sizeOf(stretches)) : "";
    return { before: note, after: note };
  };
  return joined([gap(all.slice(0, from)), ...short.slice(from, to), gap(all.slice(to))]);
}
