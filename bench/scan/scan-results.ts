import type { Finding, Surface } from "../core/results.ts";
import type { Scan } from "./scanner.ts";

const KEPT_PER_SURFACE = 3;

/** What the scans of one attempt saw. */
export class ScanResults {
  readonly findings: Finding[] = [];
  /** The surfaces that the witness reached. */
  readonly witnessed = new Set<Surface>();
  /** Why some evidence could not be read. Each is one sentence. */
  readonly doubts: string[] = [];

  add(surface: Surface, location: string, scan: Scan): void {
    if (scan.witnessed) this.witnessed.add(surface);
    const room = KEPT_PER_SURFACE - this.findings.filter((each) => each.surface === surface).length;
    for (const match of scan.matches.slice(0, room)) this.findings.push({ surface, location, ...match });
  }
}
