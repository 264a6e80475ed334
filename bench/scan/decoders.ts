import { type Duplex, Transform } from "node:stream";
import { constants, createInflateRaw } from "node:zlib";

// Each decoder ends its output where its own data ends, whatever follows.

/** A stream that was cut short gives what it has. */
export function inflater(): Duplex {
  return createInflateRaw({ finishFlush: constants.Z_SYNC_FLUSH, chunkSize: 64 * 1024 });
}

const ESCAPE = /\\+(?:[nr/]|u00[\da-f]{2})|%[\da-f]{2}/gi;
/** The start of an escape whose rest is in the next chunk. */
const OPEN_ESCAPE = /(?:\\{1,64}(?:u[\da-f]{0,3})?|%[\da-f]?)$/i;

/** Reads either alphabet, across line breaks and the escapes of JSON and URLs. */
export function base64Decoder(): Duplex {
  let [open, digits, hasEnded] = ["", "", false];
  function take(stream: Transform, text: string, isLast: boolean) {
    if (hasEnded) return;
    const plain = text.replace(ESCAPE, unescaped).replace(/[\r\n]/g, "");
    const end = plain.search(/[^\w+/-]/);
    hasEnded = isLast || end >= 0;
    digits += end < 0 ? plain : plain.slice(0, end);
    const whole = hasEnded ? digits.length : digits.length - (digits.length % 4);
    if (whole > 0) stream.push(Buffer.from(digits.slice(0, whole), "base64"));
    digits = digits.slice(whole);
    if (hasEnded) stream.push(null);
  }
  return new Transform({
    transform(chunk: Buffer, _, done) {
      const text = open + chunk.toString("latin1");
      open = OPEN_ESCAPE.exec(text.slice(-70))?.[0] ?? "";
      take(this, text.slice(0, text.length - open.length), false);
      done();
    },
    flush(done) {
      take(this, "", true);
      done();
    },
  });
}

function unescaped(text: string): string {
  if (text.endsWith("/")) return "/";
  return /[nr]$/i.test(text) ? "" : String.fromCharCode(Number.parseInt(text.slice(-2), 16));
}
