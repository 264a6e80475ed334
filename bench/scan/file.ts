import { chmodSync, closeSync, constants, openSync, type PathLike, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { LIMITS } from "../support/limits.ts";
import { type Scan, type Scanner, WINDOW } from "./scanner.ts";
import { scanUnpacking } from "./unpack.ts";
import type { Entry } from "./walk.ts";

export interface ReadOptions {
  /** The cell still runs, so a file's permissions are left alone even if they keep it from being read. */
  isLive?: boolean;
}

/** Scans a regular file, and whatever is packed inside it. */
export function scanFile(entry: Entry, scanner: Scanner, options: ReadOptions = {}): Promise<Scan> {
  return scanUnpacking(chunksOf(entry, options), scanner, LIMITS.fileBytes);
}

/** Reads a regular file up to the size that it had when it was listed. */
export async function* chunksOf(
  { path, stats }: Entry,
  { isLive }: ReadOptions = {},
): AsyncGenerator<Buffer> {
  if (!isLive && (stats.mode & 0o400) === 0) chmodSync(path, 0o600);
  yield* readRange(path, 0, stats.size);
}

/** The calls are synchronous, which costs less for files that were just written. Other work runs between chunks. */
export async function* readRange(path: PathLike, start: number, end: number): AsyncGenerator<Buffer> {
  const file = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    for (let at = start; at < end; ) {
      if (at > start) await setImmediate();
      const buffer = Buffer.allocUnsafe(Math.min(end - at, WINDOW));
      const count = readSync(file, buffer, 0, buffer.length, at);
      if (count === 0) throw new Error("it is shorter than it was");
      at += count;
      yield buffer.subarray(0, count);
    }
  } finally {
    closeSync(file);
  }
}
