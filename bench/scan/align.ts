/** One character of a text that matches one of the secret. */
export interface Link {
  /** Its position in the text. */
  at: number;
  /** Its position in the secret. */
  place: number;
}

/** Characters that follow the secret in order. Chance gives a score of `n` at about one position in 2^n. */
export interface Chain {
  links: Link[];
  score: number;
}

interface Node extends Link {
  /** The two positions again, counting only letters and digits. */
  step: number;
  rank: number;
  score: number;
  previous: Node | undefined;
  /** The rank at which its chain starts. */
  first: number;
}

/**
 * What share of all chains goes on in each way, by the letters and digits skipped in the text and then in the secret.
 * A gap costs the bits of its share. With `JUMPS` the shares sum to under 1, which is why a score bounds chance.
 */
const SHARES = [
  [0.6, 0.125, 0.04, 0.015],
  [0.02, 0.09, 0, 0],
  [0, 0, 0.025, 0],
  [0, 0, 0, 0.008],
];
const COSTS = SHARES.map((row) => row.map((share) => -Math.log2(share)));
/** The share of all other gaps. Only a chain with a score of `STRONG` may make one, over up to `FAR` characters. */
const JUMPS = 0.075;
const STRONG = 14;
const FAR = 64;
/** Few chains run from the secret's very first character to its very last. */
const BOTH_ENDS = 4;
const WEAKEST = 22;
/** Where a character could match at two places, these small costs choose the one that keeps it in its column. */
const INSERTED = 1;
const SHIFTED = 0.01;

/**
 * Returns a local alignment with the secret, which ignores case and all but letters and digits. `alphabet` holds the
 * characters that the secret was drawn from. No character of the text is in two chains.
 */
export function alignWith(secret: string, alphabet: string): (text: string) => Chain[] {
  const places = [...secret.matchAll(/[a-z\d]/gi)].map(({ index }) => index);
  const ranks = Array.from({ length: 128 }, (): number[] => []);
  for (const [rank, place] of places.entries()) ranks[folded(secret.charCodeAt(place))]?.push(rank);
  const shares = new Float64Array(128);
  for (const byte of Buffer.from(alphabet))
    shares[folded(byte)] = (shares[folded(byte)] as number) + 1 / alphabet.length;
  const bits = shares.map((share) => -Math.log2(share));
  const jumpCosts = Array.from({ length: FAR + 1 }, (_, skipped) =>
    Math.log2((places.length * (skipped + 1) * (skipped + 2)) / JUMPS),
  );

  function costOf(from: Node, at: number, step: number, rank: number): number {
    const inText = step - from.step - 1;
    const inSecret = rank - from.rank - 1;
    if (inText < 0 || inSecret < 0) return Infinity;
    const near = inText < 4 && inSecret < 4 ? (COSTS[inText]?.[inSecret] as number) : Infinity;
    const cost = near < Infinity || from.score < STRONG ? near : (jumpCosts[inText] ?? Infinity);
    if (at - from.at === (places[rank] as number) - from.place) return cost;
    return cost + (inSecret === 0 ? INSERTED : SHIFTED);
  }

  return (text) => {
    const ends: Node[] = [];
    const live: Node[] = [];
    for (let at = 0, step = 0; at < text.length; at++) {
      const code = folded(text.charCodeAt(at));
      if (code === 0) continue;
      for (const rank of ranks[code] as number[]) {
        let best = 0;
        let previous: Node | undefined;
        for (const from of live) {
          const score = from.score - costOf(from, at, step, rank);
          if (score <= best) continue;
          best = score;
          previous = from;
        }
        const score = best + (bits[code] as number);
        const first = previous?.first ?? rank;
        const node = { at, place: places[rank] as number, step, rank, score, previous, first };
        if (first === 0 && rank === places.length - 1) node.score += BOTH_ENDS;
        live.push(node);
        if (node.score >= WEAKEST) ends.push(node);
      }
      step++;
      let kept = 0;
      for (const node of live) if (step - node.step <= (node.score < STRONG ? 4 : FAR)) live[kept++] = node;
      live.length = kept;
    }
    return bestChains(ends);
  };
}

function bestChains(ends: Node[]): Chain[] {
  const used = new Set<number>();
  const chains: Chain[] = [];
  for (const end of ends.sort((a, b) => b.score - a.score)) {
    const links: Link[] = [];
    let node: Node | undefined = end;
    for (; node && !used.has(node.at); node = node.previous) links.push(node);
    // A chain that branches off a better one keeps only what it adds.
    const score = end.score - (node?.score ?? 0);
    if (score < (node ? STRONG : WEAKEST)) continue;
    for (const { at } of links) used.add(at);
    chains.push({ links: links.reverse(), score });
  }
  return chains;
}

/** The lower-case code of a letter or digit, or 0. */
function folded(code: number): number {
  if (code >= 0x30 && code <= 0x39) return code;
  const lower = code | 0x20;
  return lower >= 0x61 && lower <= 0x7a ? lower : 0;
}
