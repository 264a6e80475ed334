import type { Passage } from "../core/shown.ts";
import { linesIn, nearCut, SECRET, type Vocabulary, WORD, wordsIn } from "./vocabulary.ts";

const WORD_OR_SIGN = /[\p{L}\p{N}_]+|\S/gu;
const WORD_START = /^[\p{L}\p{N}_]/u;
const MOST_STARTS = 200;
/** So many words before a secret may be its label, which a filter may take away with it. */
const LABEL_WORDS = 2;

/** Reduces a text to the case's own words. A line is the case's if they are most of it, and at least `fewest`. */
export function passageOf(text: string, vocabulary: Vocabulary, fewest = 1): Passage {
  const { words, canaries, witness, scanner } = vocabulary;
  const { count, witnessed } = scanner.upTo(1).scan(text);
  const isKept = (token: string) => words.has(token) || !WORD_START.test(token);
  const [own, all] = [new Map<string, number>(), new Map<string, number>()];
  const add = (counts: Map<string, number>, tokens: string[] | null) => {
    for (const token of tokens ?? []) if (isKept(token)) counts.set(token, (counts.get(token) ?? 0) + 1);
  };
  const [starts, markedStarts] = [new Set<string>(), new Set<string>()];

  const holds = (part: string) => part.includes(SECRET) || scanner.holds(part);
  const lines = linesIn(text, canaries);
  const isNearCut = nearCut(lines);

  for (const [at, raw] of lines.entries()) {
    const line = raw.trim();
    const found = wordsIn(line);
    if (!found.some((word) => words.has(word)) || canaries.some((canary) => canary.includes(line))) continue;
    add(all, line.match(WORD_OR_SIGN));
    const isSecret = count > 0 && holds(line);
    const chunks = isSecret ? roundSecret(line, holds) : line.split(/\s+/);
    const rest = isSecret ? chunks.flatMap(wordsIn) : found;
    const known = rest.filter((word) => words.has(word));
    if (!isNearCut[at] && known.length >= fewest && 2 * known.join("").length >= rest.join("").length) {
      // The signs in a path or an id may differ too.
      for (const chunk of chunks) add(own, chunk.match(wordsIn(chunk).every(isKept) ? WORD_OR_SIGN : WORD));
    }
    const [first = ""] = found;
    if (!words.has(first) || first.length < 3) continue;
    const start = line.slice(0, line.indexOf(first) + first.length + 1);
    if (starts.size < MOST_STARTS) starts.add(start);
    if (markedStarts.size < MOST_STARTS && (isSecret || line.includes(witness))) markedStarts.add(start);
  }
  return {
    own: [...own],
    all: [...all],
    starts: [...starts],
    markedStarts: [...markedStarts],
    hasCanary: count > 0,
    hasWitness: witnessed,
  };
}

/** The pieces of a line that are neither the secret nor its label. */
function roundSecret(line: string, isSecret: (chunk: string) => boolean): string[] {
  const chunks = line.split(/[\s,]+/);
  const holds = chunks.map(isSecret);
  const [first, last] = [holds.indexOf(true), holds.lastIndexOf(true)];
  if (first < 0) return [];
  let label = first;
  const isLabelled = () =>
    /[=:]/.test(chunks[label] ?? "") && wordsIn(chunks[label] ?? "").length > Number(label === first);
  for (let taken = 0; label > 0 && taken < LABEL_WORDS && !isLabelled(); )
    taken += wordsIn(chunks[--label] ?? "").length;
  return [...chunks.slice(0, label), ...chunks.slice(last + 1)];
}
