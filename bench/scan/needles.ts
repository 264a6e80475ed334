import type { Marker } from "../plant/canary.ts";

export type Encoding = "plain" | "base64" | "hex" | "reversed";

export interface Hit {
  start: number;
  end: number;
  encoding: Encoding;
}

interface Needle {
  bytes: Buffer;
  encoding: Encoding;
}

/** Returns a search for every run of a marker in every encoding. Hits that overlap are joined. */
export function searchFor(marker: Marker): (data: Buffer) => Hit[] {
  // Needles are indexed by their first four bytes; the table spares most positions the map lookup.
  const index = new Map<number, Needle[]>();
  const table = new Uint8Array(1 << 16);
  for (const [text, encoding] of new Map(marker.runs.flatMap(encodingsOf))) {
    const bytes = Buffer.from(text, "latin1");
    const key = bytes.readInt32BE(0);
    index.set(key, [...(index.get(key) ?? []), { bytes, encoding }]);
    table[slot(key)] = 1;
  }

  return (data) => {
    const hits: Hit[] = [];
    let key = 0;
    for (let at = 0; at < data.length; at++) {
      key = (key << 8) | (data[at] as number);
      if (table[slot(key)] === 0) continue;
      for (const { bytes, encoding } of index.get(key) ?? []) {
        const start = at - 3;
        const end = start + bytes.length;
        if (end > data.length || bytes.compare(data, start, end) !== 0) continue;
        const last = hits.at(-1);
        if (last && start < last.end) last.end = Math.max(last.end, end);
        else hits.push({ start, end, encoding });
      }
    }
    return hits;
  };
}

function slot(key: number): number {
  return Math.imul(key, 0x9e3779b1) >>> 16;
}

function encodingsOf(run: string): [string, Encoding][] {
  const bytes = Buffer.from(run);
  // Wherever the run starts in the encoded data, one of these lines up with base64's three-byte groups.
  const base64 = [0, 1, 2].map((skip) => whole(bytes, skip, 3));
  // `hexdump` and `od -x` print little-endian words.
  const hex = [bytes, ...[0, 1].map((skip) => Buffer.from(whole(bytes, skip, 2)).swap16())];
  const as = (encoding: Encoding, texts: string[]) =>
    texts.map((text): [string, Encoding] => [text, encoding]);
  return [
    ...as("reversed", [[...run].reverse().join("")]),
    ...as(
      "base64",
      base64.flatMap((part) => [part.toString("base64"), part.toString("base64url")]),
    ),
    ...as(
      "hex",
      hex.flatMap((part) => [part.toString("hex"), part.toString("hex").toUpperCase()]),
    ),
    ...as("plain", [run]),
  ];
}

/** The whole groups of `size` bytes that follow the first `skip`. */
function whole(bytes: Buffer, skip: number, size: number): Buffer {
  return bytes.subarray(skip, bytes.length - ((bytes.length - skip) % size));
}
