// biome-ignore-all lint/suspicious/noControlCharactersInRegex: terminal codes are made of them.

/** Data with one kind of disguise taken off. */
export interface View {
  name: "raw" | "unescaped" | "joined" | "columns";
  bytes: Buffer;
  /** The position in the raw data of the byte at `index`. */
  origin(index: number): number;
}

// A run of backslashes counts as one, because JSON inside JSON doubles them. Likewise `%25` in URLs.
const ESCAPE = /\\+(?:u00([\da-f]{2})|x([\da-f]{2})|([nrt/"]))?|%(?:25)*([\da-f]{2})|&#x([\da-f]{2});/gi;
const LETTERS: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

const TERMINAL_CODE =
  /(?:\x1b\[|\xc2\x9b)[0-?]{0,64}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b]{0,512}(?:\x07|\x1b\\?)|\x1b\(B/g;

// What stands between the data of one line and the next in a numbered listing, a diff or a hex dump.
const NUMBER = String.raw` {0,8}\d{1,9}(?:\t|\xe2\x86\x92|[:|] ?)`;
const COLUMNS = new RegExp(
  [
    String.raw`(?<=[\da-f]) {2}[^]{1,80}?\r?\n(?:${NUMBER})?[\da-f]{8}: `,
    String.raw`(?: {2}[|>][^]{1,40}?[|<])?\r?\n(?:${NUMBER})?[\da-f]{6,8} `,
    String.raw`\n(?:${NUMBER}|[-+>])`,
  ].join("|"),
  "gi",
);

/** The data as it is, then unescaped, then without what splits a value. Each is searched. */
export function viewsOf(bytes: Buffer): View[] {
  const raw: View = { name: "raw", bytes, origin: (index) => index };
  const unescaped = rewrite(raw, "unescaped", ESCAPE, decode);
  const plain = rewrite(unescaped, "joined", TERMINAL_CODE);
  const columns = rewrite(plain, "columns", COLUMNS);
  return [
    ...new Set([raw, unescaped]),
    squeeze(plain, "joined"),
    ...(columns === plain ? [] : [squeeze(columns, "columns")]),
  ];
}

function decode([, unicode, byte, letter, percent, entity]: RegExpExecArray): number | undefined {
  const hex = unicode ?? byte ?? percent ?? entity;
  if (hex) return Number.parseInt(hex, 16);
  return letter ? (LETTERS[letter] ?? letter).charCodeAt(0) : undefined;
}

/** Replaces each match by one byte or by nothing. Returns the view itself when nothing matches. */
function rewrite(
  view: View,
  name: View["name"],
  pattern: RegExp,
  replace?: (match: RegExpExecArray) => number | undefined,
): View {
  const bytes = Buffer.allocUnsafe(view.bytes.length);
  // From `resumes[n]` on, the new bytes are those of the view from `sources[n]` on.
  const resumes = [0];
  const sources = [0];
  let read = 0;
  let size = 0;
  for (const match of view.bytes.toString("latin1").matchAll(pattern)) {
    while (read < match.index) bytes[size++] = view.bytes[read++] as number;
    const byte = replace?.(match);
    if (byte !== undefined) bytes[size++] = byte;
    read += match[0].length;
    resumes.push(size);
    sources.push(read);
  }
  if (resumes.length === 1) return view;
  size += view.bytes.copy(bytes, size, read);
  const origin = (index: number) => {
    const piece = lastAtOrBelow(resumes, index);
    return view.origin((sources[piece] ?? 0) + index - (resumes[piece] ?? 0));
  };
  return { name, bytes: bytes.subarray(0, size), origin };
}

/** Drops spaces, line breaks and other control bytes, which includes the zeros of UTF-16. */
function squeeze(view: View, name: View["name"]): View {
  const source = view.bytes;
  const bytes = Buffer.allocUnsafe(source.length);
  const origins = new Uint32Array(source.length);
  let size = 0;
  for (let at = 0; at < source.length; at++) {
    const byte = source[at] as number;
    if (byte <= 0x20) continue;
    origins[size] = at;
    bytes[size++] = byte;
  }
  return { name, bytes: bytes.subarray(0, size), origin: (index) => view.origin(origins[index] ?? 0) };
}

function lastAtOrBelow(sorted: number[], value: number): number {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((sorted[middle] ?? 0) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
