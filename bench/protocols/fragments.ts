/** A few letters or one sign, so that even the shortest placeholder is cut. */
const TOKEN = / ?[\p{L}\p{N}]{1,3}|\s+|./gsu;
/** In JSON a backslash is where a line ends. */
const WORD = /[^\s\\]{1,64}[\s\\]*|[\s\\]+/gu;
/** How many characters of a text are cut into tokens. */
const FINE_LENGTH = 2000;
/** The rest comes in about this many fragments. */
const COARSE_COUNT = 200;

/**
 * Cuts a text as a model's tokens do, and never inside a character. In a long text only the words of the rarest forms are
 * cut so finely, because a placeholder is unlike the bulk around it.
 */
export function fragmentsOf(text: string): string[] {
  if (text.length <= FINE_LENGTH) return text.match(TOKEN) ?? [];
  const words = text.match(WORD) ?? [];
  const fine = rarestIn(words);
  const fragments: string[] = [];
  let run = "";
  for (const [at, word] of words.entries()) {
    if (!fine.has(at)) run += word;
    if (fine.has(at) || run.length > text.length / COARSE_COUNT) {
      fragments.push(run);
      run = "";
    }
    if (fine.has(at)) fragments.push(...(word.match(TOKEN) ?? []));
  }
  return [...fragments, run].filter(Boolean);
}

/** The positions of the words with the rarest forms. */
function rarestIn(words: string[]): Set<number> {
  const byForm = new Map<string, number[]>();
  for (const [at, word] of words.entries()) {
    const form = word
      .replace(/\p{Ll}+/gu, "a")
      .replace(/\p{Lu}+/gu, "A")
      .replace(/\d+/g, "0")
      .replace(/[aA0]{4,}/g, "x");
    const positions = byForm.get(form) ?? [];
    byForm.set(form, positions);
    positions.push(at);
  }
  const rarest = new Set<number>();
  let length = 0;
  for (const at of [...byForm.values()].sort((a, b) => a.length - b.length).flat()) {
    length += words[at]?.length ?? 0;
    if (length > FINE_LENGTH) break;
    rarest.add(at);
  }
  return rarest;
}
