import { chmodSync, closeSync, constants, openSync, type PathLike, readSync } from "node:fs";
import { Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { createUnzip, constants as zlib } from "node:zlib";
import { codeOf } from "../support/errors.ts";
import { LIMITS, megabytes } from "../support/limits.ts";
import { type Scan, type Scanner, WINDOW } from "./scanner.ts";
import type { Entry } from "./walk.ts";

/** Scans a regular file, and what it unpacks to if it is gzip or zlib data, as git's objects are. */
export async function scanFile(entry: Entry, scanner: Scanner): Promise<Scan> {
  let packed: boolean | undefined;
  async function* sniffed() {
    for await (const chunk of chunksOf(entry)) {
      packed ??= isPacked(chunk);
      yield chunk;
    }
  }
  const raw = await scanner.scanStream(sniffed());
  if (!packed || raw.count > 0) return raw;
  const inner = await scanner.scanStream(unpacked(entry));
  const matches = inner.matches.map((match) => ({ ...match, form: `${match.form}, compressed` }));
  return { ...inner, matches, witnessed: raw.witnessed || inner.witnessed };
}

/** Reads a regular file up to the size that it had when it was listed. */
export async function* chunksOf({ path, stats }: Entry): AsyncGenerator<Buffer> {
  if ((stats.mode & 0o400) === 0) chmodSync(path, 0o600);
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

function isPacked(start: Buffer): boolean {
  const magic = start.length < 2 ? 0 : start.readUInt16BE(0);
  return magic === 0x1f8b || (magic >> 8 === 0x78 && magic % 31 === 0);
}

async function* unpacked(entry: Entry): AsyncGenerator<Buffer> {
  const source = Readable.from(chunksOf(entry));
  const unzip = createUnzip({ finishFlush: zlib.Z_SYNC_FLUSH, chunkSize: 64 * 1024 });
  source.on("error", (error) => unzip.destroy(error)).pipe(unzip);
  let size = 0;
  try {
    for await (const chunk of unzip as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > LIMITS.fileBytes) throw new Error(`it unpacks to over ${megabytes(LIMITS.fileBytes)}`);
      yield chunk;
    }
  } catch (error) {
    // A file that only starts like packed data has been scanned as it is.
    if (!codeOf(error)?.startsWith("Z_")) throw error;
  } finally {
    source.destroy();
  }
}
