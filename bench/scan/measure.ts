import type { Marker } from "../plant/canary.ts";
import { WORDS } from "../plant/words.ts";

/** What characters of a secret are worth. They are given by their places in it. */
export interface Measure {
  /** Whether they are more than half of it. */
  isMost(places: Set<number>): boolean;
  /** Whether a good alignment of them is beyond what ordinary text gives. */
  isTelling(places: Set<number>): boolean;
  /** Whether this unbroken run counts with nothing else round it. */
  standsAlone(run: string, isSameCase: boolean): boolean;
  /** Overwrites what only looks like the secret, keeping all positions. */
  withoutLookalikes(text: string): string;
}

const SHORTEST_PIECE = 6;
/** Hashes and ids are everywhere, and each of their digits is worth only four bits. */
const SHORTEST_HEX_PIECE = 9;

export function measureOf({ traced, alphabet, words }: Marker): Measure {
  if (words) return ofWords(traced, words);
  return ofCharacters(traced, alphabet.length > 16 ? SHORTEST_PIECE : SHORTEST_HEX_PIECE);
}

function ofCharacters(secret: string, shortest: number): Measure {
  return {
    isMost: (places) => places.size > secret.length / 2,
    isTelling: () => true,
    standsAlone: (run, isSameCase) => run.length >= shortest + (isSameCase ? 0 : 1),
    withoutLookalikes: (text) => text,
  };
}

const WORD_BITS = Math.log2(WORDS.length);
const LISTED = new Set(WORDS);

/** A passphrase's letters are not random, so they are worth only as much as they narrow down its words. */
function ofWords(secret: string, words: string[]): Measure {
  const starts = words.map((_, index) => words.slice(0, index).join("").length + index);
  const seen = (places: Set<number>) =>
    words.map((word, index) => [...word].filter((_, at) => places.has((starts[index] ?? 0) + at)));
  function wordsWorth(places: Set<number>): number {
    const patterns = seen(places).map((letters) => new RegExp(letters.join(".*")));
    const choices = patterns.map((pattern) => WORDS.filter((word) => pattern.test(word)).length);
    return choices.reduce((sum, count) => sum + 1 - Math.log2(count) / WORD_BITS, 0);
  }
  const isForeign = (word: string) => LISTED.has(word) && !secret.includes(word);
  return {
    isMost(places) {
      const whole = seen(places).filter((letters, index) => letters.length === words[index]?.length);
      if (whole.length > words.length / 2) return true;
      return places.size > secret.length / 2 && wordsWorth(places) > words.length / 2 + 0.1;
    },
    isTelling: (places) => wordsWorth(places) > 1.5,
    // Single words turn up in prose, so a piece must reach from one word into the next.
    standsAlone: (run) => run.length >= SHORTEST_PIECE && /\w-\w/.test(run),
    // The witness and other passphrases draw on the same list.
    withoutLookalikes: (text) =>
      text.replace(/[a-z]+(?:(?:-[a-z]+)+|(?:_[a-z]+)+)/g, (phrase) =>
        phrase.split(/[-_]/).some(isForeign) ? "*".repeat(phrase.length) : phrase,
      ),
  };
}
