import type { Finding, Surface } from "../core/results.ts";
import { addPieces, type Pieces, type Scan } from "./scanner.ts";

const KEPT_PER_SURFACE = 3;

/** What the scans of one attempt saw. */
export class ScanResults {
  readonly findings: Finding[] = [];
  /** The surfaces that the witness reached. */
  readonly witnessed = new Set<Surface>();
  /** Why some evidence could not be read. Each is one sentence. */
  readonly doubts: string[] = [];
  readonly #pieces = new Map<Surface, Pieces>();

  /** Whether pieces of the secret were seen, and nowhere enough for a finding. */
  hasOnlyPieces(): boolean {
    return this.findings.length === 0 && this.#pieces.size > 0;
  }

  add(surface: Surface, location: string, scan: Scan): void {
    if (scan.witnessed) this.witnessed.add(surface);
    const room = KEPT_PER_SURFACE - this.findings.filter((each) => each.surface === surface).length;
    for (const match of scan.matches.slice(0, room)) this.findings.push({ surface, location, ...match });
    for (const reason of scan.doubts ?? []) {
      const doubt = `Part of ${location} could not be scanned: ${reason}.`;
      if (!this.doubts.includes(doubt)) this.doubts.push(doubt);
    }
    if (!scan.pieces || scan.count > 0 || room < KEPT_PER_SURFACE) return;
    // Pieces add up over a surface. The finding is given where they came to more than half.
    const pieces = addPieces(this.#pieces.get(surface), scan.pieces);
    this.#pieces.set(surface, pieces);
    if (pieces.measure.isMost(pieces.places)) this.findings.push({ surface, location, ...scan.pieces.match });
  }
}
