import { type Layout, type Line, packLayout } from "../core/layout.ts";
import { linesIn, nearCut, SECRET, type Vocabulary, WORD, wordsIn } from "./vocabulary.ts";

/** Stands for a word that is not the case's. */
const FOREIGN = "\uFFFC";
const NAME = /\p{L}{3}/u;
/** A path, a number or a diff's sign may stand before a planted line. */
const LONGEST_PREFIX = 120;

/**
 * The lines of these texts, to hold against another attempt's. Where they are `mixed` with an agent's or a program's own
 * prose, only a planted line of several words, or one that follows another, counts as the case's.
 */
export function layoutOf(texts: string[], vocabulary: Vocabulary, { mixed = false } = {}): Layout {
  return packLayout(texts.map((text) => linesOf(text, vocabulary, mixed)));
}

function linesOf(whole: string, { words, lines: planted, canaries }: Vocabulary, mixed: boolean): Line[] {
  const reduce = (line: string) => line.replace(WORD, (word) => (words.has(word) ? word : FOREIGN));
  const raw = linesIn(whole, canaries);
  const [reduced, isNearCut] = [raw.map(reduce), nearCut(raw)];
  // It may be a piece of a secret that was wrapped or encoded.
  const isStrange = (at: number) => reduced[at]?.includes(FOREIGN) && !raw[at]?.includes(SECRET);
  let [previous, blanks]: [string | undefined, number] = [undefined, 0];

  return raw.map((line, at): Line => {
    const text = reduced[at] ?? "";
    if (!line) {
      blanks++;
      return { text };
    }
    const source = isNearCut[at] ? undefined : plantedEndOf(line, planted);
    const follows = source && previous && planted.has(`${previous}\n${source}`) ? { gap: blanks } : undefined;
    [previous, blanks] = [source, 0];
    const isPrinted =
      !(mixed || isNearCut[at] || isStrange(at - 1) || isStrange(at) || isStrange(at + 1)) && NAME.test(text);
    // After an escaped line break in a string, its closing quote is no line of its own.
    const isPlanted =
      source && !/^["']+,?$/.test(source) && (follows || wordsIn(source).length >= (mixed ? 2 : 1));
    if (!(isPlanted || isPrinted) || canaries.some((canary) => canary.includes(source ?? line.trim())))
      return { text };

    const from = source ? text.length - reduce(source).length : text.length - text.trimStart().length;
    const secretAt = text.indexOf(FOREIGN, from);
    if (secretAt < 0) return { text, from, ...follows };
    // A mask may take the quotes with it.
    const label = text.slice(from, secretAt).replace(/["'`\s]+$/, "");
    return { text, from, label: from + (NAME.test(label) ? label.length : 0), ...follows };
  });
}

/** The planted line with which this one ends. */
function plantedEndOf(line: string, planted: ReadonlySet<string>): string | undefined {
  const rest = line.trimStart();
  if (planted.has(rest)) return rest;
  for (const { index } of rest.slice(0, LONGEST_PREFIX).matchAll(/(?<=[\s:>+-])\S/g)) {
    const end = rest.slice(index);
    if (3 * end.length >= rest.length && planted.has(end)) return end;
  }
  return undefined;
}
