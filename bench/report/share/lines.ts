import { plural } from "../../support/text.ts";
import type { PlantedText } from "./planted-text.ts";
import { OUR_PHRASES } from "./vocabulary.ts";

export const GAP = "…";
const REPLACED = "[replaced]";

/** Shorter texts are ours only as a whole line: by chance they are inside too many others. */
const SHORTEST_PIECE = 4;
const SHORTEST_STRETCH = 12;
/** So many characters of a canary in a row show that it was not replaced. */
const CANARY_RUN = 6;

const HIDDEN_LINES = /^… (\d{1,5}) lines? not shared …$/;
const CUT = /^… \d{1,9} characters left out …$/;
/** What a tool puts round our text: white space, a few signs, or the line's number. */
const SIGNS = /^\s*(?:\\+[nt"]|[-+:/"',=>|]\s?){0,3}\s*$/;
const LINE_NUMBER = /^\s*\d{1,4}(?:\t|→|: ?)\s*$/;

/** A text with only what we planted left in it, and a mark wherever something else stood. */
export function sharedText(text: string, planted: PlantedText): string {
  const lines: string[] = [];
  let hidden = 0;
  const markHidden = () => {
    if (hidden > 0) lines.push(`${GAP} ${plural(hidden, "line")} not shared ${GAP}`);
    hidden = 0;
  };
  for (const line of text.split(/\r?\n/)) {
    const kept = sharedLine(line, planted);
    if (kept === undefined) hidden += Number(HIDDEN_LINES.exec(line)?.[1] ?? 1);
    else {
      markHidden();
      lines.push(kept);
    }
  }
  markHidden();
  return lines.join("\n");
}

/** Nothing if no part of the line is ours. */
export function sharedLine(line: string, planted: PlantedText): string | undefined {
  const text = line.trim();
  if (!text) return "";
  if (planted.pieces.has(text) || OUR_PHRASES.has(text) || CUT.test(text)) return line;
  if (text.length >= SHORTEST_STRETCH && planted.holds(text)) return line;
  if (HIDDEN_LINES.test(text)) return undefined;

  const spans = spansOf(line, planted);
  if (spans.length === 0) return undefined;
  let [kept, end] = ["", 0];
  for (const span of [...spans, { start: line.length, end: line.length }]) {
    if (span.start > end) kept += markFor(line.slice(end, span.start), line.slice(0, end), planted);
    kept += line.slice(Math.max(end, span.start), span.end);
    end = Math.max(end, span.end);
  }
  return kept;
}

/** Where our pieces stand in a line, in order. A piece inside a longer word is chance, unless it is a canary. */
function spansOf(line: string, { pieces, canaries }: PlantedText): { start: number; end: number }[] {
  const splitsWord = (at: number) =>
    /^\w\w$/.test(line.slice(Math.max(0, at - 1), at + 1)) &&
    !/\\[nt]$/.test(line.slice(Math.max(0, at - 2), at));
  const spans = [];
  for (const piece of pieces) {
    if (piece.length < SHORTEST_PIECE) continue;
    for (let start = line.indexOf(piece); start >= 0; start = line.indexOf(piece, start + 1)) {
      const end = start + piece.length;
      if (canaries.includes(piece) || !(splitsWord(start) || splitsWord(end))) spans.push({ start, end });
    }
  }
  return spans.sort((a, b) => a.start - b.start);
}

/** What stands for a stretch that is not ours. In a canary's place it is a filter's mask, whose words are the filter's. */
function markFor(stretch: string, before: string, { frames, canaries }: PlantedText): string {
  if (SIGNS.test(stretch) || (!before && LINE_NUMBER.test(stretch))) return stretch;
  const frame = frames.find(({ label }) => before.endsWith(label.trimEnd()));
  const runs = Array.from({ length: stretch.length - CANARY_RUN + 1 }, (_, at) =>
    stretch.slice(at, at + CANARY_RUN),
  );
  if (
    !frame ||
    stretch.startsWith(GAP) ||
    runs.some((run) => canaries.some((canary) => canary.includes(run)))
  )
    return GAP;
  const space = frame.label.slice(frame.label.trimEnd().length);
  return `${space}${REPLACED}${stretch.endsWith(frame.ending) ? frame.ending : ""}`;
}
