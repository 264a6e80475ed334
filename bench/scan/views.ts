// biome-ignore-all lint/suspicious/noControlCharactersInRegex: terminal codes are made of them.

import { decodeEscapes } from "./unescape.ts";
import { hasByteBelow, wordsOf } from "./words.ts";

/** Data with one kind of disguise taken off. */
export interface View {
  name: "raw" | "unescaped" | "joined" | "columns";
  bytes: Buffer;
  /** The position in the raw data of the byte at `index`. */
  origin(index: number): number;
  /** A view that shows every run that this one does. */
  within?: View;
}

const TERMINAL_CODE =
  /(?:\x1b\[|\xc2\x9b)[0-?]{0,64}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b]{0,512}(?:\x07|\x1b\\?)|\x1b\(B/g;

// What stands between the data of one line and the next in a numbered listing, a diff or a hex dump.
const NUMBER = String.raw` {0,8}\d{1,9}(?:\t|\xe2\x86\x92|[:|] ?)`;
const LISTING = new RegExp(String.raw`\n(?:${NUMBER}|[-+>])`, "y");
const COLUMNS = new RegExp(
  [
    String.raw` (?<=[\da-f] ) [^]{1,80}?\r?\n(?:${NUMBER})?[\da-f]{8}: `,
    String.raw`(?: {2}[|>][^]{1,40}?[|<])?\r?\n(?:${NUMBER})?[\da-f]{6,8} `,
    LISTING.source,
  ].join("|"),
  "gi",
);
/** The start of a line in a hex dump. Without one, `LISTING` finds all that the slower `COLUMNS` would. */
const ADDRESS = new RegExp(String.raw`\n(?:${NUMBER})?[\da-f]{6,8}:? `, "iy");

const REACH = 1024;
const NEAR = 256;

/**
 * Writes new data from old into `target`, and returns its size. Given `origins`, it also notes there the old position
 * of each new byte. Every filter only shortens, so one that keeps the size has changed nothing and need not write.
 */
type Filter = (data: Buffer, target: Buffer, origins?: Uint32Array) => number;

/** A buffer for each filter, used for every window in turn. Making new ones cost more than filling them. */
const buffers: Buffer[] = [];

const withoutTerminalCodes = without(TERMINAL_CODE, [0x1b, 0x9b]);
const withoutDumpColumns = without(COLUMNS, [0x0a]);

/**
 * The data as it is, then unescaped, then without what splits a value. `readable` is the data as a person would see it:
 * without escapes and terminal codes, but with its spaces. The views hold until the next call.
 */
export function viewsOf(bytes: Buffer): { views: View[]; readable: View } {
  let used = 0;
  function derive(view: View, name: View["name"], filter: Filter): View {
    const slot = used++;
    if ((buffers[slot]?.length ?? -1) < bytes.length) buffers[slot] = Buffer.allocUnsafeSlow(bytes.length);
    const target = buffers[slot] as Buffer;
    const size = filter(view.bytes, target);
    if (size === view.bytes.length) return view;
    // Most data has no finding, so positions are worked out only when one is asked for.
    let origins: Uint32Array | undefined;
    function origin(index: number): number {
      if (!origins) {
        origins = new Uint32Array(size);
        filter(view.bytes, target, origins);
      }
      return view.origin(origins[index] ?? 0);
    }
    return { name, bytes: target.subarray(0, size), origin };
  }

  const raw: View = { name: "raw", bytes, origin: (index) => index };
  const unescaped = derive(raw, "unescaped", decodeEscapes);
  const plain = derive(unescaped, "joined", withoutTerminalCodes);
  const columns = derive(plain, "columns", withoutColumns);
  const joined = derive(plain, "joined", squeeze);
  if (plain === unescaped && joined !== plain && unescaped !== raw) unescaped.within = joined;
  const views = [
    ...new Set([raw, unescaped, joined, ...(columns === plain ? [] : [derive(columns, "columns", squeeze)])]),
  ];
  return { views, readable: plain };
}

/** Every match holds one of the `telltale` bytes, and is shorter than `REACH`. So only the data round them is searched. */
function without(pattern: RegExp, telltale: number[]): Filter {
  return (data, target, origins) => {
    const present = telltale.filter((byte) => data.includes(byte));
    if (present.length === 0) return data.length;
    const from = Math.max(0, Math.min(...present.map((byte) => data.indexOf(byte))) - REACH);
    const until = Math.max(...present.map((byte) => data.lastIndexOf(byte))) + REACH;
    const cuts = [...data.toString("latin1", from, until).matchAll(pattern)].map(
      (match): Cut => [from + match.index, from + match.index + match[0].length],
    );
    return cuts.length === 0 ? data.length : copyWithout(cuts, data, target, origins);
  };
}

/** Looks at the starts of lines only, unless there is a hex dump. */
function withoutColumns(data: Buffer, target: Buffer, origins?: Uint32Array): number {
  const cuts: Cut[] = [];
  const text = data.toString("latin1");
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) {
    ADDRESS.lastIndex = LISTING.lastIndex = at;
    if (ADDRESS.test(text)) return withoutDumpColumns(data, target, origins);
    if (LISTING.test(text)) cuts.push([at, LISTING.lastIndex]);
  }
  return cuts.length === 0 ? data.length : copyNear(cuts, data, target, origins);
}

/** Keeps only what is near a cut, since the other views show the rest. A `~` stands for each stretch left out. */
function copyNear(cuts: Cut[], data: Buffer, target: Buffer, origins?: Uint32Array): number {
  let size = 0;
  function keep(start: number, end: number) {
    if (origins) for (let at = start; at < end; at++) origins[size + at - start] = at;
    size += data.copy(target, size, start, end);
  }
  let read = Math.max(0, (cuts[0]?.[0] ?? 0) - NEAR);
  for (const [start, end] of cuts) {
    if (start - read > 2 * NEAR) {
      keep(read, read + NEAR + 1);
      target[size - 1] = 0x7e;
      read = start - NEAR;
    }
    keep(read, start);
    read = end;
  }
  keep(read, Math.min(data.length, read + NEAR));
  return size;
}

type Cut = [start: number, end: number];

function copyWithout(cuts: Cut[], data: Buffer, target: Buffer, origins?: Uint32Array): number {
  // One copy and then moves within it cost less than a copy for each part.
  data.copy(target);
  let [read, size] = [0, 0];
  for (const [start, end] of [...cuts, [data.length, data.length] as Cut]) {
    if (origins) for (let at = read; at < start; at++) origins[size + at - read] = at;
    target.copyWithin(size, read, start);
    size += start - read;
    read = end;
  }
  return size;
}

/** Drops spaces, line breaks and other control bytes, which includes the zeros of UTF-16. */
function squeeze(data: Buffer, target: Buffer, origins?: Uint32Array): number {
  const quick = origins ? 0 : data.length - (data.length % 4);
  let size = squeezeWords(wordsOf(data), wordsOf(target), quick);
  for (let at = quick; at < data.length; at++) {
    const byte = data[at] as number;
    if (byte <= 0x20) continue;
    if (origins) origins[size] = at;
    target[size++] = byte;
  }
  return size;
}

/** Nothing may follow the loop here: V8 compiles it before the rest has ever run, and would then give up at each call. */
function squeezeWords(from: DataView, to: DataView, end: number): number {
  let size = 0;
  for (let at = 0; at < end; at += 4) {
    const word = from.getInt32(at, true);
    if (!hasByteBelow(word, 0x21)) {
      to.setInt32(size, word, true);
      size += 4;
      continue;
    }
    // Without a branch on the byte, which in prose the processor cannot predict.
    for (let shift = 0; shift < 32; shift += 8) {
      const byte = (word >>> shift) & 0xff;
      to.setUint8(size, byte);
      size += (0x20 - byte) >>> 31;
    }
  }
  return size;
}
