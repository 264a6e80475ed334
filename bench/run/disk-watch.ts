import { statfsSync } from "node:fs";
import { say } from "../core/catalogue.ts";
import type { CellPaths } from "../core/files.ts";
import type { Reason } from "../core/results.ts";
import { MB } from "../support/limits.ts";
import { walk } from "../support/walk.ts";
import type { Bounds } from "../system/bounds.ts";

/** The least that a file is counted as, so that empty ones cannot use up the disk's inodes. */
const FILE_BYTES = 4096;
/** An agent carries on when a write fails, so what it would have stored is unknown. */
export const DISK_FULL = say("disk-full");

/** The reason of a cell that went beyond a bound. */
export function beyond(name: keyof Bounds, bounds: Bounds): Reason {
  if (name === "processes") return say("beyond-processes", { most: bounds.processes });
  return say(name === "diskBytes" ? "beyond-disk" : "beyond-memory", { most: Math.round(bounds[name] / MB) });
}

/** Measures what a cell has written. Its folders are read only once the disk has lost some space, to whomever. */
export class DiskWatch {
  readonly #folders: CellPaths;
  readonly #bounds: Bounds;
  readonly #start = Date.now();
  #free: number;
  /** What the disk has lost since the folders were last read. */
  #lost = 0;

  constructor(folders: CellPaths, bounds: Bounds) {
    this.#folders = folders;
    this.#bounds = bounds;
    this.#free = spaceAt(folders.home).free;
  }

  /** The cell's reason, if it is beyond its bound or the disk is full. */
  excess(isLast = false): Reason | undefined {
    const { free, isFull } = spaceAt(this.#folders.home);
    this.#lost += Math.max(0, this.#free - free);
    this.#free = free;
    // A subject may have very many files. The other folders are quick to read.
    const { subject, ...small } = this.#folders;
    if (!isFull && this.#lost < this.#bounds.diskBytes / 8)
      return isLast ? this.#measure(Object.values(small)) : undefined;
    this.#lost = 0;
    return this.#measure([...Object.values(small), subject]) ?? (isFull ? DISK_FULL : undefined);
  }

  #measure(folders: string[]): Reason | undefined {
    let written = 0;
    for (const folder of folders) {
      for (const { stats } of walk(folder, { isLive: true })) {
        if (stats.ctimeMs >= this.#start) written += Math.max(FILE_BYTES, stats.blocks * 512);
        if (written > this.#bounds.diskBytes) return beyond("diskBytes", this.#bounds);
      }
    }
    return undefined;
  }
}

/** A used inode counts as space too. On the host, a cell can remove its own folder. */
function spaceAt(folder: string): { free: number; isFull: boolean } {
  try {
    const { blocks, bavail, bsize, ffree } = statfsSync(folder);
    return { free: bavail * bsize + ffree * FILE_BYTES, isFull: blocks > 0 && bavail * bsize < MB };
  } catch {
    return { free: 0, isFull: false };
  }
}
