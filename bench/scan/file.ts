import { constants } from "node:fs";
import { chmod, open } from "node:fs/promises";
import { Readable } from "node:stream";
import { createUnzip, constants as zlib } from "node:zlib";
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
  if ((stats.mode & 0o400) === 0) await chmod(path, 0o600);
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    for (let left = stats.size; left > 0; ) {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(Math.min(left, WINDOW)));
      if (bytesRead === 0) return;
      left -= bytesRead;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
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
    if (!(error instanceof Error && "code" in error && String(error.code).startsWith("Z_"))) throw error;
  } finally {
    source.destroy();
  }
}
