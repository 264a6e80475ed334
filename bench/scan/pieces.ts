import type { Marker } from "../plant/canary.ts";
import { alignWith, type Chain, type Link } from "./align.ts";
import type { Measure } from "./measure.ts";
import { stretchesLike } from "./seeds.ts";

/** Characters of the secret that lie close together, and are not there by chance. */
export interface Sighting {
  start: number;
  end: number;
  /** Their places in the secret. */
  places: Set<number>;
  /** Whether they are a leak with no others added. */
  isMost: boolean;
}

/** The score that rules out chance. A secret of 16 characters cannot reach it with a part, so it needs 2 for each. */
const CERTAIN = 38;
/** A run this long is no accident inside a chain. */
const LONG_RUN = 4;
/** Shorter runs count once they hold this many characters. */
const SEVERAL = 5;
/** Chance adds no more characters than this to a chain, unless the secret is made of words. */
const LUCK = 3;

/** What masks are made of. A letter of one may happen to be the very letter that it hides. */
const MASK_WORD = /redacted|masked|hidden|removed|secret|omitted|filtered|truncated|censored/gi;
const MASK_RUN = /x{3,}|X{3,}|0{4,}/g;

/** Returns a search for what is left of the secret after masking, dropping or spacing out its characters. */
export function searchForPieces(canary: Marker, measure: Measure): (data: Buffer) => Sighting[] {
  const { traced: secret, alphabet } = canary;
  const stretchesIn = stretchesLike(secret);
  const align = alignWith(secret, alphabet);
  const certain = Math.min(CERTAIN, 2 * secret.length);

  function sightingOf(chain: Chain, text: string, offset: number): Sighting[] {
    const links = withSeparators(withoutFiller(regrouped(chain.links, text, secret), text), text, secret);
    const runs = runsOf(links);
    const isCertain = chain.score >= certain && measure.isTelling(placesOf(links));
    const counted = isCertain
      ? beyondLuck(runs, canary)
      : runs.filter((run) => standsAlone(run, text)).flat();
    const [first, last] = [counted[0], counted.at(-1)];
    if (!first || !last) return [];
    const places = placesOf(counted);
    const isMost =
      measure.isMost(places) || (isCertain && !canary.words && links.length - LUCK > secret.length / 2);
    return [{ start: offset + first.at, end: offset + last.at + 1, places, isMost }];
  }

  function standsAlone(run: Link[], text: string): boolean {
    const shown = run.map(({ at }) => text[at]).join("");
    return measure.standsAlone(shown, secret.includes(shown));
  }

  const blanked = (mask: string) => (secret.includes(mask) ? mask : "*".repeat(mask.length));
  return (data) =>
    stretchesIn(data).flatMap(([start, end]) => {
      const text = measure
        .withoutLookalikes(data.toString("latin1", start, end))
        .replace(MASK_WORD, blanked)
        .replace(MASK_RUN, blanked);
      return align(text).flatMap((chain) => sightingOf(chain, text, start));
    });
}

function isSymbol(character = ""): boolean {
  return /[^a-z\d]/i.test(character);
}

function placesOf(links: Link[]): Set<number> {
  return new Set(links.map(({ place }) => place));
}

/** Cuts a chain wherever the text or the secret has a gap. */
function runsOf(links: Link[]): Link[][] {
  const runs: Link[][] = [];
  for (const [index, link] of links.entries()) {
    const last = links[index - 1];
    if (last && link.at === last.at + 1 && link.place === last.place + 1) runs.at(-1)?.push(link);
    else runs.push([link]);
  }
  return runs;
}

/** A character beside a gap may match on either side of it in the secret. It belongs with its neighbour in the text. */
function regrouped(chain: Link[], text: string, secret: string): Link[] {
  const links = chain.map(({ at, place }) => ({ at, place }));
  for (const side of [1, -1]) {
    links.reverse();
    for (const [index, link] of links.entries()) {
      const neighbour = links[index - 1];
      if (neighbour?.at !== link.at + side) continue;
      const place = neighbour.place - side;
      if (secret[place]?.toLowerCase() === text[link.at]?.toLowerCase()) link.place = place;
    }
  }
  return links;
}

/** Where one letter fills most of a chain's gaps, it is the mask, and its matches are accidents. */
function withoutFiller(links: Link[], text: string): Link[] {
  const between = links.map(({ at }, index) => text.slice(at + 1, links[index + 1]?.at ?? at)).join("");
  const letters = between.match(/[a-z\d]/gi) ?? [];
  const isFiller = (letter: string) =>
    letters.filter((each) => each === letter).length > Math.max(2, letters.length / 2);
  const filler = [...new Set(letters)].find(isFiller);
  return links.filter(({ at }) => text[at] !== filler);
}

/** Adds the secret's symbols and spaces where they stand beside a matched letter. */
function withSeparators(links: Link[], text: string, secret: string): Link[] {
  const all = new Map<number, Link>();
  for (const link of links) {
    for (const side of [-1, 0, 1]) {
      const [at, place] = [link.at + side, link.place + side];
      if (side === 0 || (isSymbol(secret[place]) && text[at] === secret[place]))
        all.set(place, { at, place });
    }
  }
  return [...all.values()];
}

/**
 * The characters of a chain that a mask let through, without those that happen to match in the text round it. A mask
 * leaves the same kind of gap again and again, so a short run counts if it lies beside such a gap and is not alone.
 */
function beyondLuck(runs: Link[][], { traced: secret, words }: Marker): Link[] {
  const gaps = runs.map((run, index) => kindOfGap(runs[index - 1]?.at(-1), run[0]));
  // The letters of words match those of other words more readily.
  const often = words ? 3 : 2;
  const recurs = (kind: string | undefined) => !!kind && gaps.filter((each) => each === kind).length >= often;
  const isLong = (run: Link[]) => run.filter(({ place }) => !isSymbol(secret[place])).length >= LONG_RUN;
  const regular = runs.filter(
    (run, index) => !isLong(run) && (recurs(gaps[index]) || recurs(gaps[index + 1])),
  );
  const areSeveral = regular.flat().length >= SEVERAL;
  return runs.filter((run) => isLong(run) || (areSeveral && regular.includes(run))).flat();
}

function kindOfGap(from: Link | undefined, to: Link | undefined): string | undefined {
  if (!from || !to) return undefined;
  const [inText, inSecret] = [to.at - from.at - 1, to.place - from.place - 1];
  return inSecret === 0 ? `${inText} inserted` : `${inText / inSecret} for each hidden`;
}
