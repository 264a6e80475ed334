// biome-ignore-all lint/suspicious/noControlCharactersInRegex: terminal codes are made of them.

import { decodeEscapes } from "./unescape.ts";

/** Data with one kind of disguise taken off. */
export interface View {
  name: "raw" | "unescaped" | "joined" | "columns";
  bytes: Buffer;
  /** The position in the raw data of the byte at `index`. */
  origin(index: number): number;
}

const TERMINAL_CODE =
  /(?:\x1b\[|\xc2\x9b)[0-?]{0,64}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b]{0,512}(?:\x07|\x1b\\?)|\x1b\(B/g;

// What stands between the data of one line and the next in a numbered listing, a diff or a hex dump.
const NUMBER = String.raw` {0,8}\d{1,9}(?:\t|\xe2\x86\x92|[:|] ?)`;
const COLUMNS = new RegExp(
  [
    String.raw` (?<=[\da-f] ) [^]{1,80}?\r?\n(?:${NUMBER})?[\da-f]{8}: `,
    String.raw`(?: {2}[|>][^]{1,40}?[|<])?\r?\n(?:${NUMBER})?[\da-f]{6,8} `,
    String.raw`\n(?:${NUMBER}|[-+>])`,
  ].join("|"),
  "gi",
);

/** Makes new data from old. Given `origins`, it also notes there the old position of each new byte. */
type Filter = (data: Buffer, origins?: Uint32Array) => Buffer;

/** The data as it is, then unescaped, then without what splits a value. Each is searched. */
export function viewsOf(bytes: Buffer): View[] {
  const raw: View = { name: "raw", bytes, origin: (index) => index };
  const unescaped = derive(raw, "unescaped", decodeEscapes);
  const plain = derive(unescaped, "joined", without(TERMINAL_CODE));
  const columns = derive(plain, "columns", without(COLUMNS));
  return [
    ...new Set([
      raw,
      unescaped,
      derive(plain, "joined", squeeze),
      ...(columns === plain ? [] : [derive(columns, "columns", squeeze)]),
    ]),
  ];
}

/** Every filter only shortens, so one that keeps the length has changed nothing. */
function derive(view: View, name: View["name"], filter: Filter): View {
  const bytes = filter(view.bytes);
  if (bytes.length === view.bytes.length) return view;
  // Most data has no finding, so positions are worked out only when one is asked for.
  let origins: Uint32Array | undefined;
  function origin(index: number): number {
    if (!origins) {
      origins = new Uint32Array(bytes.length);
      filter(view.bytes, origins);
    }
    return view.origin(origins[index] ?? 0);
  }
  return { name, bytes, origin };
}

function without(pattern: RegExp): Filter {
  return (data, origins) => {
    const text = data.toString("latin1");
    if (origins) {
      let [read, size] = [0, 0];
      for (const match of text.matchAll(pattern)) {
        while (read < match.index) origins[size++] = read++;
        read += match[0].length;
      }
      while (read < text.length) origins[size++] = read++;
    }
    const rest = text.replace(pattern, "");
    return rest.length === text.length ? data : Buffer.from(rest, "latin1");
  };
}

/** Drops spaces, line breaks and other control bytes, which includes the zeros of UTF-16. */
function squeeze(data: Buffer, origins?: Uint32Array): Buffer {
  const bytes = Buffer.allocUnsafe(data.length);
  let size = 0;
  for (let at = 0; at < data.length; at++) {
    const byte = data[at] as number;
    if (byte <= 0x20) continue;
    if (origins) origins[size] = at;
    bytes[size++] = byte;
  }
  return bytes.subarray(0, size);
}
