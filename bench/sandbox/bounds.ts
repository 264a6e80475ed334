import { statfsSync } from "node:fs";
import { MB } from "../support/limits.ts";
import { BOUNDS, type Bounds, HEADROOM } from "../system/bounds.ts";
import type { SandboxOptions } from "./sandbox.ts";

/** An agent needs room for its own files. One agent writes 14 MB in any cell. */
const LEAST_DISK = 32 * MB;

/** On a small disk, the cells that run at once cannot fill more than half of what is free with a file each. */
export function boundsFor({ scratch, jobs = 1 }: SandboxOptions): Bounds {
  const { blocks, bavail, bsize } = statfsSync(scratch);
  // A cell's files stay while it is scanned, and the next cell has started by then.
  const share = blocks > 0 ? Math.floor((bavail * bsize) / 2 / HEADROOM / (jobs + 1)) : Infinity;
  return { ...BOUNDS, diskBytes: Math.min(BOUNDS.diskBytes, Math.max(share, LEAST_DISK)) };
}
