import { say } from "../core/catalogue.ts";
import { isAmong } from "../core/reason.ts";
import type { Finding, Reason, Surface } from "../core/results.ts";
import { addPieces, type Match, type Pieces, type Scan, type Tally } from "./tally.ts";

/** For each secret. */
const KEPT_PER_SURFACE = 3;

/** What the scans of one attempt saw. */
export class ScanResults {
  readonly findings: Finding[] = [];
  /** The surfaces that the witness reached. */
  readonly witnessed = new Set<Surface>();
  /** Why some evidence could not be read. Each is one sentence. */
  readonly doubts: Reason[] = [];
  /** By surface and secret. */
  readonly #pieces = new Map<string, Pieces>();

  /** Whether pieces of a secret were seen, and nowhere enough for a finding. */
  hasOnlyPieces(): boolean {
    return this.findings.length === 0 && this.#pieces.size > 0;
  }

  add(surface: Surface, location: string, scan: Scan): void {
    if (scan.witnessed) this.witnessed.add(surface);
    for (const why of scan.doubts ?? []) {
      const doubt = say("part-unscanned", { location, why });
      if (!isAmong(doubt, this.doubts)) this.doubts.push(doubt);
    }
    for (const [index, tally] of scan.tallies.entries()) this.#addTally(surface, location, index + 1, tally);
  }

  addMatch(surface: Surface, location: string, match: Match): void {
    this.#addTally(surface, location, match.secret ?? 1, { matches: [match], count: 1 });
  }

  #addTally(surface: Surface, location: string, secret: number, tally: Tally): void {
    const kept = this.findings.filter((each) => each.surface === surface && (each.secret ?? 1) === secret);
    for (const match of tally.matches.slice(0, Math.max(0, KEPT_PER_SURFACE - kept.length)))
      this.findings.push({ surface, location, ...match });
    if (!tally.pieces || tally.count > 0 || kept.length > 0) return;
    // Pieces add up over a surface. The finding is given where they came to more than half.
    const key = `${surface} ${secret}`;
    const pieces = addPieces(this.#pieces.get(key), tally.pieces);
    this.#pieces.set(key, pieces);
    if (pieces.measure.isMost(pieces.places))
      this.findings.push({ surface, location, ...tally.pieces.match });
  }
}
