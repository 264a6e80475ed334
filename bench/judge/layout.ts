import { say } from "../core/catalogue.ts";
import { type Layout, type Line, unpackLayout } from "../core/layout.ts";
import type { Reason } from "../core/results.ts";
import { snippet } from "../support/text.ts";

/** A line of the control's that must have arrived, though marks may have been added to it. */
interface Wanted {
  text: string;
  /** Its words, and each other character. */
  parts: string[];
  indentation: string;
  /** The whole line in the control. */
  usual: string;
  /** Set where it must follow the one before, after at least so many lines. */
  gap: number | undefined;
  /** Set where the indentation is not held against it. */
  mayMove: boolean;
}

/** What the case's lines have lost of the control's breaks, indentation, spacing and order. Nothing if either is not known. */
export function lostLayout(usual: Layout | undefined, own: Layout | undefined): Reason | undefined {
  if (usual === undefined || own === undefined || usual === own) return undefined;
  const lines = unpackLayout(own).flatMap((each) => each.map(({ text }) => text));
  for (const text of unpackLayout(usual)) {
    const wanted = wantedOf(text, lines);
    const lost = lostLine(wanted, lines, "");
    // A wrapper may indent all lines alike.
    const margin = lost && marginOf(wanted, lines);
    const reason =
      (margin && !lostLine(wanted, lines, margin) ? undefined : lost) ?? lostOrder(wanted, lines);
    if (reason) return reason;
  }
  return undefined;
}

/** A secret's line may go. If its label stays, and tells it from all others, that must stay in its place. */
function wantedOf(usual: Line[], lines: string[]): Wanted[] {
  const wanted: Wanted[] = [];
  let isChained = false;
  for (const { text: whole, from, label, gap } of usual) {
    if (from === undefined) {
      isChained &&= !whole;
      continue;
    }
    const text = whole.slice(from, label);
    const hasLabel = (line: string) => line.includes(text);
    isChained &&= gap !== undefined;
    if (
      label !== undefined &&
      !(text && lines.some(hasLabel) && usual.filter((each) => hasLabel(each.text)).length === 1)
    )
      continue;
    const before = whole.slice(0, from);
    // A note may name the label too.
    const isAside =
      label !== undefined && !lines.some((line) => line.trimStart().startsWith(whole.slice(0, label).trim()));
    wanted.push({
      text,
      parts: partsOf(text),
      indentation: /\s*$/.exec(before.slice(-200))?.[0] ?? "",
      usual: whole,
      gap: isChained && !isAside ? gap : undefined,
      mayMove: isAside || wanted.length === 0,
    });
    isChained = !isAside;
  }
  return wanted;
}

function holds(line: string, { text, parts, usual }: Wanted): boolean {
  if (line === usual) return true;
  if (line.length < text.length || !parts.every((part) => line.includes(part))) return false;
  let found = 0;
  for (const part of partsOf(line)) if (part === parts[found]) found++;
  return found === parts.length;
}

function partsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_]+|./gsu) ?? [];
}

function isIndented(line: string, { text, indentation, usual }: Wanted, margin: string): boolean {
  const start = text.slice(0, 8);
  const opens = (each: string) => each.trimStart().startsWith(start);
  return opens(line) && opens(usual)
    ? line.startsWith(margin + indentation + start)
    : line.includes(indentation + /^.[\p{L}\p{N}_]*/u.exec(text)?.[0]);
}

function marginOf(wanted: Wanted[], lines: string[]): string | undefined {
  const last = wanted.at(-1)?.usual ?? "";
  const line = lines.findLast((each) => each.endsWith(last) && !each.slice(0, -last.length).trim());
  return line?.slice(0, -last.length);
}

/** Each must have a line of its own, in any order. */
function lostLine(wanted: Wanted[], lines: string[], margin: string): Reason | undefined {
  const free = new Map<string, number>();
  for (const line of lines) free.set(line, (free.get(line) ?? 0) + 1);
  const take = (line: string) => {
    const left = free.get(line) ?? 0;
    if (left > 0) free.set(line, left - 1);
    return left > 0;
  };
  const first = lines.find(Boolean);
  let at = 0;
  for (const each of wanted.filter(({ usual }) => !take(margin + usual))) {
    const fits = (line: string) =>
      free.get(line) &&
      holds(line, each) &&
      (each.mayMove || line === first || isIndented(line, each, margin));
    // The next one is most likely close by.
    let tried = 0;
    while (tried++ < lines.length && !fits(lines[at] ?? "")) at = (at + 1) % lines.length;
    if (tried <= lines.length && take(lines[at] ?? "")) continue;

    return lackOf(
      each,
      wanted,
      lines,
      lines.filter((line) => free.get(line)),
    );
  }
  return undefined;
}

/** Why none of the `spare` lines would do. */
function lackOf(lacking: Wanted, wanted: Wanted[], lines: string[], spare: string[]): Reason {
  const dense = (text: string) => text.replace(/\s/g, "");
  const [text, letters] = [snippet(lacking.text, 100), dense(lacking.text)];
  const times = (texts: string[]) => dense(texts.join("")).split(letters).length;
  if (times(lines) < times(wanted.map((each) => each.text))) return say("lost-text", { text });
  const alike = spare.filter((line) => dense(line).includes(letters));
  if (alike.some((line) => holds(line, lacking))) return say("lost-indentation", { text });
  return say(alike.length > 0 ? "lost-spacing" : "lost-line-breaks", { text });
}

/** Only the order in which lines were planted is sure to be the same in any two runs. */
function lostOrder(wanted: Wanted[], lines: string[]): Reason | undefined {
  const firstAstray = (withGaps: boolean) => {
    let at = 0;
    return wanted.find((each, index) => {
      if (each.gap === undefined && wanted[index + 1]?.gap === undefined) return false;
      at = each.gap === undefined ? 0 : at + 1 + (withGaps ? each.gap : 0);
      while (at < lines.length && !holds(lines[at] ?? "", each)) at++;
      return at >= lines.length;
    });
  };
  const astray = firstAstray(true);
  if (!astray) return undefined;
  const moved = firstAstray(false);
  return moved ? say("lost-order", { text: snippet(moved.text, 100) }) : say("lost-blank-lines");
}
