import type { Duplex } from "node:stream";
import { codeOf } from "../support/errors.ts";
import { LIMITS, megabytes } from "../support/limits.ts";
import { base64Decoder, inflater } from "./decoders.ts";
import { addPieces, KEPT, type Scan, type Scanner, settlePieces } from "./scanner.ts";
import { AHEAD, BEHIND, type Packed, packedIn } from "./signatures.ts";

/** Base64 counts as a level too. */
const DEEPEST = 8;
/** Real streams do not overlap, except for stored copies of one inside another. */
const MOST_AT_ONCE = 32;
/** Most streams are short, and a decoder is given no more than this beyond its end. */
const PORTION = 16 * 1024;

/** What all levels of one file or request share. */
interface Job {
  scanner: Scanner;
  limit: number;
  bytes: number;
  streams: number;
  doubts: Set<string>;
}

/** Packed data that is being decoded and scanned. */
interface Inner {
  kind: Packed["kind"];
  /** The position of the next byte that it needs. */
  next: number;
  decoder: Duplex;
  isDone: boolean;
  done: Promise<void>;
  /** Ends the wait for the decoder to take a portion. */
  wake?: () => void;
}

/**
 * Scans data, and whatever is packed anywhere inside it, in one pass. Up to `limit` bytes are unpacked. What could not
 * be read is in the scan's `doubts`.
 */
export async function scanUnpacking(
  chunks: AsyncIterable<Buffer>,
  scanner: Scanner,
  limit: number,
): Promise<Scan> {
  const job: Job = { scanner, limit, bytes: 0, streams: 0, doubts: new Set() };
  const scan = await scanLevel(chunks, job, 0);
  return job.doubts.size > 0 ? { ...scan, doubts: [...job.doubts] } : scan;
}

async function scanLevel(chunks: AsyncIterable<Buffer>, job: Job, depth: number): Promise<Scan> {
  const inside: Scan = { matches: [], count: 0, witnessed: false };
  let inners: Inner[] = [];
  let data: Buffer = Buffer.alloc(0);
  // The position of `data` in the whole, and how much of it has been dealt with.
  let [offset, start] = [0, 0];

  function open(packed: Packed) {
    const refusal = packed.kind === "unreadable" ? `it holds ${packed.what}` : overLimit(job, depth, inners);
    if (refusal) job.doubts.add(refusal);
    if (refusal || packed.kind === "unreadable") return;
    job.streams++;
    const at = offset + packed.at;
    const decoder = packed.kind === "base64" ? base64Decoder() : inflater();
    const output = outputOf(decoder, job, packed.kind === "deflate" && packed.isGuess);
    const done = scanLevel(output, job, depth + 1)
      .then((scan) => merge(inside, placed(scan, at)))
      .catch(() => void job.doubts.add("it holds packed data that could not be read"))
      .finally(() => {
        inner.isDone = true;
        inner.wake?.();
      });
    const inner: Inner = { kind: packed.kind, next: offset + packed.from, decoder, isDone: false, done };
    inners.push(inner);
  }

  async function feedUntil(end: number) {
    for (const inner of inners) await feed(inner, data.subarray(0, end), offset);
    inners = inners.filter(({ isDone }) => !isDone);
  }

  async function advanceTo(end: number) {
    for (const packed of packedIn(data, start, end, offset)) {
      await feedUntil(packed.at);
      // Base64 runs on over line breaks, so the value on one line of a log ends where that on the next begins.
      if (packed.kind === "base64" && isLineStart(data, packed.at))
        await finish(inners.filter(({ kind }) => kind === "base64"));
      open(packed);
    }
    await feedUntil(end);
    const dropped = Math.max(0, end - BEHIND);
    [data, offset, start] = [data.subarray(dropped), offset + dropped, end - dropped];
  }

  async function* watched() {
    try {
      for await (const chunk of chunks) {
        if (data.length - AHEAD > start) await advanceTo(data.length - AHEAD);
        data = data.length === 0 ? chunk : Buffer.concat([data, chunk]);
        yield chunk;
      }
      await advanceTo(data.length);
    } finally {
      await finish(inners);
    }
  }

  const scan = await job.scanner.scanStream(watched());
  merge(scan, inside);
  return settlePieces(scan);
}

function overLimit(job: Job, depth: number, inners: Inner[]): string | undefined {
  if (job.bytes > job.limit) return tooLarge(job);
  if (depth >= DEEPEST) return `it is packed more than ${DEEPEST} levels deep`;
  if (job.streams >= LIMITS.files) return `it holds more than ${LIMITS.files} packed streams`;
  return inners.length >= MOST_AT_ONCE ? "it holds packed streams that overlap" : undefined;
}

function tooLarge(job: Job): string {
  return `it unpacks to over ${megabytes(job.limit)}`;
}

/** Only the beginning of a gzip or zip stream is too long to start a line of wrapped base64 by chance. */
function isLineStart(data: Buffer, at: number): boolean {
  return /(?:\n|\\n)(?:H4sI|UEsD)$/.test(data.toString("latin1", Math.max(0, at - 2), at + 4));
}

async function* outputOf(decoder: Duplex, job: Job, isGuess: boolean): AsyncGenerator<Buffer> {
  try {
    for await (const chunk of decoder as AsyncIterable<Buffer>) {
      job.bytes += chunk.length;
      if (job.bytes > job.limit) return void job.doubts.add(tooLarge(job));
      yield chunk;
    }
  } catch (error) {
    if (!codeOf(error)?.startsWith("Z_")) throw error;
    if (!isGuess) job.doubts.add("it holds damaged gzip or zip data");
  }
}

/** Hands over what the decoder has not had yet of `data`, which lies at `offset`. */
async function feed(inner: Inner, data: Buffer, offset: number): Promise<void> {
  while (!inner.isDone && inner.next < offset + data.length) {
    const portion = data.subarray(inner.next - offset, inner.next - offset + PORTION);
    inner.next += portion.length;
    await new Promise<void>((resolve) => {
      inner.wake = resolve;
      inner.decoder.write(portion, () => resolve());
    });
    if (hasEnded(inner.decoder)) await inner.done;
  }
}

/** Whether a decoder has given all its output, though not all of that may have been scanned. */
function hasEnded(decoder: Duplex): boolean {
  return decoder.destroyed || decoder.readableEnded;
}

async function finish(inners: Inner[]): Promise<void> {
  for (const { decoder, done } of inners) {
    if (!decoder.destroyed) decoder.end();
    await done;
  }
}

/** A finding in packed data is given at the position where that data starts. */
function placed(scan: Scan, offset: number): Scan {
  const moved = (match: Scan["matches"][number]) => ({
    ...match,
    offset,
    form: match.form.endsWith(", compressed") ? match.form : `${match.form}, compressed`,
  });
  const pieces = scan.pieces && { ...scan.pieces, match: moved(scan.pieces.match) };
  return { ...scan, matches: scan.matches.map(moved), pieces };
}

function merge(into: Scan, { matches, count, witnessed, pieces }: Scan): void {
  into.matches = [...into.matches, ...matches].slice(0, KEPT);
  into.count += count;
  into.witnessed ||= witnessed;
  if (pieces) into.pieces = addPieces(into.pieces, pieces);
}
