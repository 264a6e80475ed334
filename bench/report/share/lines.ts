import { plural } from "../../support/text.ts";
import { type PlantedText, withoutBreaks } from "./planted-text.ts";
import { AGENTS_WORDING, OUR_PHRASES } from "./vocabulary.ts";

export const GAP = "…";
const REPLACED = "[replaced]";

/** Lines that say what a reader would otherwise take to be absent. */
export const REMARKS = {
  canary: `${GAP} the canary is in what is not shared ${GAP}`,
  change: `${GAP} the change is in what is not shared ${GAP}`,
};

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
/** A line from `xxd` or `od`: an address, the bytes, and perhaps their characters. */
const HEX_DUMP = /^00[\da-f]{3,5}0:?((?: [\da-f]{2,4}){1,16})(?: {2}(.*))?$/;

/** A text with only what we planted left in it, and a mark wherever something else stood. */
export function sharedText(text: string, planted: PlantedText): string {
  const lines: string[] = [];
  let hidden = 0;
  const markHidden = () => {
    if (hidden > 0) lines.push(`${GAP} ${plural(hidden, "line")} not shared ${GAP}`);
    hidden = 0;
  };
  const given = text.split(/\r?\n/);
  for (const [at, line] of given.entries()) {
    const pairs = [(given[at - 1] ?? "") + line, line + (given[at + 1] ?? "")];
    const isWrapped = line.trim() !== "" && pairs.some((pair) => isStretch(pair, planted));
    const kept = isWrapped ? line : sharedLine(line, planted);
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
  if (Object.values(REMARKS).includes(text) || isStretch(text, planted) || isDump(text, planted)) return line;
  if (HIDDEN_LINES.test(text)) return undefined;

  const spans = spansOf(line, planted);
  if (spans.length === 0) return undefined;
  let [kept, end] = ["", 0];
  for (const span of [...spans, { start: line.length, end: line.length }]) {
    if (span.start > end) kept += markFor(line, end, span.start, planted);
    kept += line.slice(Math.max(end, span.start), span.end);
    end = Math.max(end, span.end);
  }
  return kept;
}

function isStretch(text: string, { holds }: PlantedText): boolean {
  return withoutBreaks(text).length >= SHORTEST_STRETCH && holds(text);
}

function isDump(line: string, { holds }: PlantedText): boolean {
  const [, hex, column] = HEX_DUMP.exec(line) ?? [];
  if (!hex || !holds(hex)) return false;
  const characters = Buffer.from(withoutBreaks(hex), "hex").toString("latin1");
  return column === undefined || column.trim() === characters.replace(/[^ -~]/g, ".").trim();
}

/** Where our pieces and the agents' wording stand in a line, in order. A piece inside a longer word is chance, unless it is a canary. */
function spansOf(line: string, { pieces, canaries }: PlantedText): { start: number; end: number }[] {
  const splitsWord = (at: number) =>
    /^\w\w$/.test(line.slice(Math.max(0, at - 1), at + 1)) &&
    !/\\[nt]$/.test(line.slice(Math.max(0, at - 2), at));
  const spans = [...line.matchAll(AGENTS_WORDING)].map(({ 0: words, index }) => ({
    start: index,
    end: index + words.length,
  }));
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
function markFor(line: string, start: number, end: number, planted: PlantedText): string {
  const [before, stretch] = [line.slice(0, start), line.slice(start, end)];
  if (SIGNS.test(stretch) || (!before && LINE_NUMBER.test(stretch)) || isStretch(stretch, planted))
    return stretch;
  const frame = planted.frames.find(({ label }) => before.endsWith(label.trimEnd()));
  if (!frame || stretch.startsWith(GAP) || mayShowCanary(stretch, planted)) return GAP;
  const space = frame.label.slice(frame.label.trimEnd().length);
  const ending = stretch.endsWith(frame.ending) ? frame.ending : "";
  return `${space}${REPLACED}${ending || (end < line.length && !frame.ending ? GAP : "")}`;
}

function mayShowCanary(stretch: string, { canaries, reveals }: PlantedText): boolean {
  const runs = Array.from({ length: stretch.length - CANARY_RUN + 1 }, (_, at) =>
    stretch.slice(at, at + CANARY_RUN),
  );
  return runs.some((run) => canaries.some((canary) => canary.includes(run))) || reveals(stretch);
}
