import type { Finding } from "../core/results.ts";
import type { Measure } from "./measure.ts";

export type Match = Pick<Finding, "offset" | "form" | "excerpt" | "secret">;

/** What some data holds of one secret. */
export interface Tally {
  /** The first few places where it is. */
  matches: Match[];
  /** The number of all such places. */
  count: number;
  /** Parts of it that are no leak where they stand, but may become one with others. */
  pieces?: Pieces | undefined;
}

export interface Pieces {
  /** The positions in the secret of the characters that were seen. */
  places: Set<number>;
  /** Where the first of them are. */
  match: Match;
  measure: Measure;
}

export interface Scan {
  /** One for each secret, in their order. */
  readonly tallies: readonly Tally[];
  /** The matches of all the tallies. */
  readonly matches: readonly Match[];
  /** The sum of their counts. */
  readonly count: number;
  /** Whether the witness is there. */
  witnessed: boolean;
  /** Why some of the data could not be read, such as `it holds zstd data`. */
  doubts?: string[] | undefined;
}

export const KEPT = 5;

export function scanOf(tallies: readonly Tally[], witnessed: boolean, doubts?: string[]): Scan {
  return {
    tallies,
    matches: tallies.flatMap(({ matches }) => matches),
    count: tallies.reduce((sum, { count }) => sum + count, 0),
    witnessed,
    ...(doubts?.length ? { doubts } : {}),
  };
}

/** What two texts hold together, secret by secret. */
export function addScans(earlier: Scan | undefined, later: Scan): Scan {
  if (!earlier) return later;
  const length = Math.max(earlier.tallies.length, later.tallies.length);
  const tallies = Array.from({ length }, (_, index) =>
    addTallies(earlier.tallies[index], later.tallies[index]),
  );
  const doubts = new Set([...(earlier.doubts ?? []), ...(later.doubts ?? [])]);
  return scanOf(tallies, earlier.witnessed || later.witnessed, [...doubts]);
}

/** For each secret, what the text that holds it more often does. */
export function largerScan(one: Scan | undefined, other: Scan): Scan {
  const tallies = other.tallies.map((tally, index) => {
    const rival = one?.tallies[index];
    return rival && rival.count >= tally.count ? rival : tally;
  });
  return scanOf(tallies, one?.witnessed || other.witnessed, one?.doubts);
}

const NOTHING: Tally = { matches: [], count: 0 };

function addTallies(earlier = NOTHING, later = NOTHING): Tally {
  return {
    matches: [...earlier.matches, ...later.matches].slice(0, KEPT),
    count: earlier.count + later.count,
    pieces: later.pieces ? addPieces(earlier.pieces, later.pieces) : earlier.pieces,
  };
}

export function addPieces(earlier: Pieces | undefined, later: Pieces): Pieces {
  return earlier ? { ...earlier, places: new Set([...earlier.places, ...later.places]) } : later;
}

/** Pieces that come to more than half of a secret are one finding, in data that has no other of it. */
export function settlePieces({ tallies, witnessed, doubts }: Scan): Scan {
  const settled = tallies.map((tally) => {
    const { pieces, count } = tally;
    return count === 0 && pieces?.measure.isMost(pieces.places)
      ? { matches: [pieces.match], count: 1, pieces }
      : tally;
  });
  return scanOf(settled, witnessed, doubts);
}

/** The same scan with each match changed, those of pieces too. */
export function withMatches({ tallies, witnessed, doubts }: Scan, change: (match: Match) => Match): Scan {
  const changed = tallies.map(({ matches, count, pieces }) => ({
    matches: matches.map(change),
    count,
    pieces: pieces && { ...pieces, match: change(pieces.match) },
  }));
  return scanOf(changed, witnessed, doubts);
}
