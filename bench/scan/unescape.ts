const [BACKSLASH, PERCENT, AMPERSAND] = Buffer.from("\\%&");

/** The byte that a backslash and this letter stand for. */
const LETTERS = new Uint8Array(256);
for (const [letter, meaning] of Object.entries({ n: "\n", r: "\r", t: "\t", "/": "/", '"': '"' })) {
  LETTERS[letter.charCodeAt(0)] = meaning.charCodeAt(0);
}

const DIGITS = new Int8Array(256).fill(-1);
for (const digit of "0123456789abcdefABCDEF") DIGITS[digit.charCodeAt(0)] = Number.parseInt(digit, 16);

/**
 * Undoes JSON, URL and `&#x..;` escapes, and notes in `origins` where each byte came from. A run of backslashes
 * counts as one, because JSON inside JSON doubles them. Likewise `%25` in a URL. It is a loop and not a regular
 * expression because it runs over all evidence, in which escapes are dense.
 */
export function decodeEscapes(data: Buffer, origins?: Uint32Array): Buffer {
  const plain = Buffer.allocUnsafe(data.length);
  const has = (at: number, text: string) => {
    for (let index = 0; index < text.length; index++)
      if (data[at + index] !== text.charCodeAt(index)) return false;
    return true;
  };
  /** The value of two hex digits, or a negative number. */
  const hexAt = (at: number) =>
    at + 1 < data.length
      ? ((DIGITS[data[at] as number] as number) << 4) | (DIGITS[data[at + 1] as number] as number)
      : -1;

  let size = 0;
  for (let at = 0; at < data.length; ) {
    const start = at;
    let byte = data[at++] as number;
    if (byte === BACKSLASH) {
      while (data[at] === BACKSLASH) at++;
      const digits = has(at, "u00") ? at + 3 : has(at, "x") ? at + 1 : data.length;
      byte = hexAt(digits);
      if (byte >= 0) at = digits + 2;
      else if (LETTERS[data[at] ?? 0]) byte = LETTERS[data[at++] as number] as number;
      else continue;
    } else if (byte === PERCENT && hexAt(at) >= 0) {
      while (has(at, "25") && hexAt(at + 2) >= 0) at += 2;
      byte = hexAt(at);
      at += 2;
    } else if (byte === AMPERSAND && has(at, "#x") && hexAt(at + 2) >= 0 && has(at + 4, ";")) {
      byte = hexAt(at + 2);
      at += 5;
    }
    if (origins) origins[size] = start;
    plain[size++] = byte;
  }
  return plain.subarray(0, size);
}
