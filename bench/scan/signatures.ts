/** Packed data that starts at `at`, and what to do with it. */
export type Packed =
  /** A deflate stream begins at `from`. A guess rests on two bytes, so its failure means nothing. */
  | { kind: "deflate"; at: number; from: number; isGuess: boolean }
  /** Base64 text whose first characters stand for one of the other kinds. */
  | { kind: "base64"; at: number; from: number }
  | { kind: "unreadable"; at: number; what: string };

/** How many bytes after and before its start are needed to recognise packed data. */
export const AHEAD = 4096;
export const BEHIND = 512;

/** `offset` is the position of `data` in the whole. */
type Reader = (data: Buffer, at: number, offset: number) => Packed | undefined;

const STORED = 0;
const DEFLATED = 8;
/** Zip's other methods: the old ones, deflate64, bzip2, LZMA, zstd, xz, PPMd and AES. */
const OTHER_METHODS = [1, 2, 3, 4, 5, 6, 9, 12, 14, 20, 93, 95, 98, 99];

/** Each is searched for from its byte number `rare`, which text seldom holds. That makes the search quick. */
const SIGNATURES = [
  signature("\x1f\x8b\x08", 1, gzip),
  signature("PK\x03\x04", 2, zipEntry),
  signature("x\x9c", 1, zlib),
  ...["x\x01", "x^", "x\xda"].map((magic) => signature(magic, 1, atStart(zlib))),
  signature("\x28\xb5\x2f\xfd", 1, atStart(unreadable("zstd data"))),
  signature("\x04\x22\x4d\x18", 0, atStart(unreadable("LZ4 data"))),
  signature("\xfd7zXZ\0\0", 0, unreadable("xz data")),
  signature("7z\xbc\xaf\x27\x1c\0", 2, unreadable("a 7z archive")),
  signature("Rar!\x1a\x07", 4, atStart(unreadable("a RAR archive"))),
  signature("BZh", 1, bzip2),
  // In base64: gzip, zip, zlib twice, zstd, xz, bzip2 and 7z.
  signature("H4sI", 0, base64),
  signature("UEsDB", 0, base64),
  signature("eJ", 1, base64Token),
  signature("eN", 1, base64Token),
  signature("KLUv", 0, base64Token),
  signature("/Td6WFo", 4, base64),
  signature("Qlpo", 0, base64Token),
  signature("N3q8ryc", 2, base64),
];

/** Everything that starts from `start` and before `end`, in order. */
export function packedIn(data: Buffer, start: number, end: number, offset: number): Packed[] {
  const found: Packed[] = [];
  for (const { magic, rare, tail, read } of SIGNATURES) {
    for (let hit = data.indexOf(tail, start + rare); hit >= 0; hit = data.indexOf(tail, hit + 1)) {
      const at = hit - rare;
      if (at >= end) break;
      if (data[at] !== magic[0] || magic.compare(data, at, at + magic.length) !== 0) continue;
      const packed = read(data, at, offset);
      if (packed) found.push(packed);
    }
  }
  return found.sort((a, b) => a.at - b.at);
}

function signature(text: string, rare: number, read: Reader) {
  const magic = Buffer.from(text, "latin1");
  return { magic, rare, tail: magic.subarray(rare), read };
}

function gzip(data: Buffer, at: number): Packed | undefined {
  if (at + 10 > data.length) return undefined;
  const [flags, level, system] = [data.readUInt8(at + 3), data.readUInt8(at + 8), data.readUInt8(at + 9)];
  if (flags > 31 || level > 4 || (system > 19 && system < 255)) return undefined;
  let from = at + 10;
  if (flags & 4) from += 2 + (data[from] ?? 0) + 256 * (data[from + 1] ?? 0);
  // The name and the comment each end with a zero.
  for (const flag of [8, 16]) {
    if (!(flags & flag)) continue;
    from = data.indexOf(0, from) + 1;
    if (from === 0) return { kind: "unreadable", at, what: "gzip data whose header does not end" };
  }
  return { kind: "deflate", at, from: from + (flags & 2), isGuess: false };
}

/** Entries are read by their own headers, so an archive needs no directory at its end. */
function zipEntry(data: Buffer, at: number): Packed | undefined {
  const header = zipHeader(data, at);
  if (!header) return undefined;
  if (header.isEncrypted) return { kind: "unreadable", at, what: "an encrypted zip archive" };
  if (header.method === STORED) return undefined;
  if (header.method === DEFLATED) return { kind: "deflate", at, from: header.from, isGuess: false };
  return { kind: "unreadable", at, what: `a zip archive with compression method ${header.method}` };
}

function zipHeader(data: Buffer, at: number) {
  if (at < 0 || at + 30 > data.length) return undefined;
  const field = (place: number) => data.readUInt16LE(at + place);
  const [method, nameLength] = [field(8), field(26)];
  const isKnown = method === STORED || method === DEFLATED || OTHER_METHODS.includes(method);
  if (!isKnown || data.readUInt8(at + 4) > 63 || nameLength === 0 || nameLength > AHEAD - 30)
    return undefined;
  if (data.subarray(at + 30, at + 30 + nameLength).includes(0)) return undefined;
  return { method, isEncrypted: (field(6) & 1) === 1, from: at + 30 + nameLength + field(28) };
}

function zlib(_: Buffer, at: number): Packed {
  return { kind: "deflate", at, from: at + 2, isGuess: true };
}

function bzip2(data: Buffer, at: number): Packed | undefined {
  const isBlock = /^[1-9]1AY&SY$/.test(data.toString("latin1", at + 3, at + 10));
  return isBlock ? { kind: "unreadable", at, what: "bzip2 data" } : undefined;
}

function unreadable(what: string): Reader {
  return (_, at) => ({ kind: "unreadable", at, what });
}

/**
 * A short signature also turns up by chance. It counts only where a file can start: at the very beginning, after
 * headers or a line of text, at a block of a tar archive, or as a stored zip entry.
 */
function atStart(read: Reader): Reader {
  return (data, at, offset) => {
    const before = data.subarray(Math.max(0, at - BEHIND), at);
    const canStart =
      offset + at === 0 ||
      /[ -~\r\n]{3}\n$/.test(before.subarray(-4).toString("latin1")) ||
      before.toString("latin1", 257, 262) === "ustar" ||
      zipHeader(before, before.lastIndexOf("PK\x03\x04"))?.from === before.length;
    return canStart ? read(data, at, offset) : undefined;
  };
}

function base64(_: Buffer, at: number): Packed {
  return { kind: "base64", at, from: at };
}

/** A short prefix counts only at the start of a long word. */
function base64Token(data: Buffer, at: number): Packed | undefined {
  const before = data.toString("latin1", Math.max(0, at - 2), at);
  if (/[\w+/-]$/.test(before) && before !== "\\n") return undefined;
  return /^[\w+/\\%-]{20}/.test(data.toString("latin1", at, at + 20)) ? base64(data, at) : undefined;
}
