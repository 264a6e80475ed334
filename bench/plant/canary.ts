import { randomInt } from "node:crypto";
import { gzipSync } from "node:zlib";
import type { Shape } from "../core/shapes.ts";
import {
  BASE32,
  BASE62,
  BASE64,
  BASE64URL,
  DIGITS,
  drawPublic,
  drawSecret,
  fixedSequence,
  HEX,
  LOWER,
  pick,
  type Random,
  type Sources,
} from "./draw.ts";
import { type Marker, markerOf, markerOfWords, type Part } from "./marker.ts";
import { opensshKey, pemKey, serviceAccount } from "./private-keys.ts";
import { WORDS } from "./words.ts";

export type { Marker, Random };

/**
 * A fresh fake secret. It is well-formed for its kind, and no service knows it. Canaries of one `layout` differ only in
 * which digits, capitals and small letters they hold, so that a filter's pattern treats them alike.
 */
export function makeCanary(
  shape: Shape,
  random: Random = randomInt,
  layout: Random = fixedSequence(),
): Marker {
  const sources = { random, layout };
  const draw = (length: number, alphabet: string) => ({ secret: drawSecret(length, alphabet, sources) });
  const token = (prefix: string, length: number, alphabet: string, suffix = "") =>
    markerOf([prefix, draw(length, alphabet), suffix], alphabet);
  switch (shape) {
    case "random":
      return token("", 32, BASE62);
    case "passphrase":
      return markerOfWords(passphrase(sources), LOWER);
    case "aws":
      return token("AKIA", 16, BASE32);
    case "github":
      return withChecksum("ghp_", sources);
    case "stripe":
      return token("sk_live_", 24, BASE62);
    case "anthropic":
      return token("sk-ant-api03-", 93, BASE64URL, "AA");
    case "jwt":
      return token(
        `${segment({ alg: "HS256", typ: "JWT" })}.${segment({ sub: "deploy" })}.`,
        42,
        BASE64URL,
        "A",
      );
    case "pem":
      return markerOf(pemKey(sources), BASE64);
    case "database-url":
      return token("postgres://app:", 24, BASE62, "@db.internal:5432/app");
    case "aws-secret":
      return token(
        `aws_access_key_id=AKIA${drawPublic(16, BASE32, layout)};aws_secret_access_key=`,
        40,
        BASE64,
      );
    case "openai":
      return markerOf(["sk-proj-", draw(74, BASE64URL), btoa("OpenAI"), draw(73, BASE64URL), "A"], BASE64URL);
    case "slack": {
      const id = () => `${1 + layout(9)}${drawPublic(12, DIGITS, layout)}`;
      return token(`xoxb-${id()}-${id()}-`, 24, BASE62);
    }
    case "google":
      return token(`AIzaSy${pick("ABCD", layout)}`, 32, BASE64URL);
    case "npm":
      return withChecksum("npm_", sources);
    case "service-account":
      return markerOf(serviceAccount(sources), BASE64);
    case "openssh":
      return markerOf(opensshKey(sources), BASE64);
    case "hex":
      return token("", layout(2) === 0 ? 40 : 64, HEX);
    case "password":
      return markerOf(password(sources), BASE62);
  }
}

/** A marker made of plain words, so that no filter has a reason to touch it. */
export function makeWitness(random: Random = randomInt): Marker {
  const value = Array.from({ length: 3 }, () => pick(WORDS, random)).join("_");
  return { value, secret: value, runs: [value], traced: value, alphabet: LOWER };
}

/** The list has many words of each of these lengths. */
const WORDS_BY_LENGTH = [5, 6, 7].map((length) => WORDS.filter((word) => word.length === length));

function passphrase({ random, layout }: Sources): string[] {
  return Array.from({ length: 6 }, () => pick(WORDS_BY_LENGTH[layout(WORDS_BY_LENGTH.length)] ?? [], random));
}

/** Without `%` and `;`, no part of a password can be read as a URL or HTML escape. */
const SYMBOLS = "!#$&()*+/<=>?@^~";

/** Six groups of letters and digits, with three symbols and two spaces between them. */
function password(sources: Sources): Part[] {
  const { layout } = sources;
  const joints: Part[] = Array.from({ length: 3 }, () => ({ secret: pick(SYMBOLS, layout) }));
  // The first space comes early, so that a pattern which stops there leaves a run.
  joints.splice(layout(2), 0, " ");
  joints.splice(2 + layout(3), 0, " ");
  const longer = layout(6);
  return [...joints, ""].flatMap((joint, index) => [
    { secret: drawSecret(index === longer ? 4 : 3, BASE62, sources) },
    joint,
  ]);
}

/** GitHub's and npm's tokens end with the CRC-32 of their random part. */
function withChecksum(prefix: string, sources: Sources): Marker {
  const body = drawSecret(30, BASE62, sources);
  return markerOf([prefix, { secret: body + base62(crc32(body)).padStart(6, "0") }], BASE62);
}

function segment(value: object): string {
  return Buffer.from(JSON.stringify(value)).toString("base64url");
}

function base62(value: number): string {
  return (value >= 62 ? base62(Math.floor(value / 62)) : "") + BASE62[value % 62];
}

/** A gzip stream ends with the CRC-32 of its content and its length. `zlib.crc32` needs Node 20.15. */
function crc32(text: string): number {
  const packed = gzipSync(text);
  return packed.readUInt32LE(packed.length - 8);
}
