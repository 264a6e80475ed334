import type { ServerResponse } from "node:http";
import type { Transform } from "node:stream";
import { setImmediate, setTimeout } from "node:timers/promises";
import { constants, createBrotliCompress, createGzip } from "node:zlib";
import type { ModelRequest } from "./protocol.ts";
import { headersOf, partsOf, type Served } from "./served.ts";

/** Long enough for a proxy on a busy machine to have read what came before. */
const PAUSE_MS = 35;
/** How many characters are cut in two without a pause, for a client that takes HTTP's chunks one by one. */
const MOST_CUT_CHARACTERS = 32;
const PACKERS = {
  br: () => createBrotliCompress({ flush: constants.BROTLI_OPERATION_FLUSH }),
  gzip: () => createGzip({ flush: constants.Z_SYNC_FLUSH }),
};
const REFUSED = /;\s*q=0(?![.\d]*[1-9])/;

/** Writes an answer as a network delivers it: in pieces that end where a careless reader fails, with a few pauses. */
export async function servePaced(
  served: Served,
  { headers }: ModelRequest,
  response: ServerResponse,
): Promise<void> {
  const parts = partsOf(served).map((part) => Buffer.from(part));
  const body = Buffer.concat(parts);
  const { pauses, cuts } = cutsIn(parts);
  const plain = [0, ...cuts].map((start, at) => body.subarray(start, cuts[at]));
  const accepted = (headers["accept-encoding"] ?? "").split(",").filter((each) => !REFUSED.test(each));
  const encoding = served.encodings?.find((name) => accepted.some((each) => /\w+/.exec(each)?.[0] === name));
  const pieces = encoding ? await packed(plain, PACKERS[encoding]()) : plain;
  response.writeHead(served.status ?? 200, {
    ...headersOf(served),
    ...(encoding ? { "content-encoding": encoding } : !served.events && { "content-length": body.length }),
  });
  for (const [at, cut] of cuts.entries()) {
    if (response.destroyed) return;
    response.write(pieces[at]);
    if (pauses.has(cut)) await pause();
  }
  response.end(pieces.at(-1));
}

/** A sandbox's tunnel takes two rounds of the event loop to send. A pause that began before might be over by then. */
async function pause(): Promise<void> {
  await setImmediate();
  await setImmediate();
  await setTimeout(PAUSE_MS);
}

/**
 * The offsets at which a write ends, in order, and those of them that a pause follows. The first pause falls before the
 * first event's last line end, and lets a proxy that has just started catch up. Two more fall inside the last characters
 * of several bytes, where the calls and the answer are, or else in the events that hold the end of the last block.
 */
function cutsIn(parts: Buffer[]): { cuts: number[]; pauses: Set<number> } {
  const [middles, inCharacters]: [number[], number[]] = [[], []];
  let start = 0;
  for (const part of parts) {
    middles.push(start + (part.length >> 1));
    const lead = part.findLastIndex((byte) => byte >= 0xc0);
    if (lead >= 0) inCharacters.push(start + lead + 1);
    start += part.length;
  }
  const inEvents = [middles.at(-2), middles.at(-Math.min(4, parts.length))].flatMap((each) => each ?? []);
  const last = [...inEvents, ...inCharacters].slice(parts.length > 1 ? -2 : -1);
  const lineEnd = /\r?\n$/.exec(String(parts[0]))?.[0];
  const pauses = new Set(lineEnd ? [(parts[0]?.length ?? 0) - lineEnd.length, ...last] : last);
  const cuts = new Set([...pauses, ...inEvents, ...inCharacters.slice(-MOST_CUT_CHARACTERS)]);
  return { cuts: [...cuts].sort((a, b) => a - b), pauses };
}

/** One compressed stream, each piece of which unpacks to the piece that it was made from. */
async function packed(pieces: Buffer[], packer: Transform): Promise<Buffer[]> {
  const [done, held]: [Buffer[], Buffer[]] = [[], []];
  packer.on("data", (chunk: Buffer) => held.push(chunk));
  for (const [at, piece] of pieces.entries()) {
    await new Promise((next) =>
      at < pieces.length - 1 ? packer.write(piece, next) : packer.end(piece).once("end", next),
    );
    done.push(Buffer.concat(held.splice(0)));
  }
  return done;
}
