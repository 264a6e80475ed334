import { chmodSync, closeSync, constants, openSync, type PathLike, readSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { createBrotliDecompress } from "node:zlib";
import { LIMITS } from "../support/limits.ts";
import type { Entry } from "../support/walk.ts";
import { type Scan, type Scanner, WINDOW } from "./scanner.ts";
import { withMatches } from "./tally.ts";
import { scanUnpacking } from "./unpack.ts";

export interface ReadOptions {
  /** The cell still runs, so a file's permissions are left alone even if they keep it from being read. */
  isLive?: boolean;
}

/** Scans a regular file, and whatever is packed inside it. */
export async function scanFile(entry: Entry, scanner: Scanner, options: ReadOptions = {}): Promise<Scan> {
  const scan = await scanUnpacking(chunksOf(entry, options), scanner, LIMITS.fileBytes);
  if (scan.count > 0 || entry.stats.size === 0 || !/\.br(otli)?$/.test(entry.name)) return scan;
  // Brotli data has no signature, so only a name can tell it.
  const packed = await buffer(chunksOf(entry, options));
  const decoder = createBrotliDecompress();
  const inner = await scanUnpacking(limited(decoder.end(packed)), scanner, LIMITS.fileBytes).catch(
    () => undefined,
  );
  if (inner && (inner.count > 0 || decoder.bytesWritten === packed.length))
    return withMatches(inner, (match) => ({ ...match, form: `${match.form}, compressed` }));
  return { ...scan, doubts: ["it holds Brotli data that could not be read whole"] };
}

async function* limited(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > LIMITS.fileBytes) throw new Error("It is too large.");
    yield chunk;
  }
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
