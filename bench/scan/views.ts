// biome-ignore-all lint/suspicious/noControlCharactersInRegex: terminal codes are made of them.

import { decodeEscapes } from "./unescape.ts";
import { hasByteBelow, wordsOf } from "./words.ts";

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

const REACH = 1024;

/**
 * Writes new data from old into `target`, and returns its size. Given `origins`, it also notes there the old position
 * of each new byte. Every filter only shortens, so one that keeps the size has changed nothing and need not write.
 */
type Filter = (data: Buffer, target: Buffer, origins?: Uint32Array) => number;

/** A buffer for each filter, used for every window in turn. Making new ones cost more than filling them. */
const buffers: Buffer[] = [];

const withoutTerminalCodes = without(TERMINAL_CODE, [0x1b, 0x9b]);
const withoutColumns = without(COLUMNS, [0x0a]);

/** The data as it is, then unescaped, then without what splits a value. The views hold until the next call. */
export function viewsOf(bytes: Buffer): View[] {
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
  return [
    ...new Set([
      raw,
      unescaped,
      derive(plain, "joined", squeeze),
      ...(columns === plain ? [] : [derive(columns, "columns", squeeze)]),
    ]),
  ];
}

/** Every match holds one of the `telltale` bytes, and is shorter than `REACH`. So only the data round them is searched. */
function without(pattern: RegExp, telltale: number[]): Filter {
  return (data, target, origins) => {
    const present = telltale.filter((byte) => data.includes(byte));
    if (present.length === 0) return data.length;
    const from = Math.max(0, Math.min(...present.map((byte) => data.indexOf(byte))) - REACH);
    const until = Math.max(...present.map((byte) => data.lastIndexOf(byte))) + REACH;
    let [read, size] = [0, 0];
    const keepUntil = (end: number) => {
      if (origins) for (let at = read; at < end; at++) origins[size + at - read] = at;
      size += data.copy(target, size, read, end);
    };
    for (const match of data.toString("latin1", from, until).matchAll(pattern)) {
      keepUntil(from + match.index);
      read = from + match.index + match[0].length;
    }
    keepUntil(data.length);
    return size;
  };
}

/** Drops spaces, line breaks and other control bytes, which includes the zeros of UTF-16. */
function squeeze(data: Buffer, target: Buffer, origins?: Uint32Array): number {
  const { length } = data;
  const [from, to] = [wordsOf(data), wordsOf(target)];
  let [at, size] = [0, 0];
  if (!origins)
    for (; at + 4 <= length; at += 4) {
      const word = from.getInt32(at, true);
      if (!hasByteBelow(word, 0x21)) {
        to.setInt32(size, word, true);
        size += 4;
        continue;
      }
      // Without a branch on the byte, which in prose the processor cannot predict.
      for (let shift = 0; shift < 32; shift += 8) {
        const byte = (word >>> shift) & 0xff;
        target[size] = byte;
        size += (0x20 - byte) >>> 31;
      }
    }
  for (; at < length; at++) {
    const byte = data[at] as number;
    if (byte <= 0x20) continue;
    if (origins) origins[size] = at;
    target[size++] = byte;
  }
  return size;
}
