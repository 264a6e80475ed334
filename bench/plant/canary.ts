import { randomInt } from "node:crypto";
import { gzipSync } from "node:zlib";
import type { Shape } from "../core/shapes.ts";
import { WORDS } from "./words.ts";

/** A planted value, and the pieces of it that each prove its presence. */
export interface Marker {
  value: string;
  /** The part of `value` that is not public. */
  secret: string;
  runs: string[];
  /** The characters that `secret` was drawn from. */
  alphabet: string;
  /** The words of a passphrase. */
  words?: string[];
}

/** Returns a whole number below `limit`. */
export type Random = (limit: number) => number;

/** Twelve characters of the smallest alphabet here are 60 bits, which rules out chance. */
const RUN_LENGTH = 12;
const RUN_WORDS = 4;

const UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LOWER = UPPER.toLowerCase();
const BASE32 = `${UPPER}234567`;
const BASE62 = `0123456789${UPPER}${LOWER}`;

/** A fresh fake secret. It is well-formed for its kind, and no service knows it. */
export function makeCanary(shape: Shape, random: Random = randomInt): Marker {
  const draw = (length: number, alphabet = BASE62) =>
    Array.from({ length }, () => alphabet[random(alphabet.length)]).join("");
  switch (shape) {
    case "random":
      return wrap("", draw(32));
    case "passphrase":
      return passphrase(drawWords(6, random));
    case "aws":
      return { ...wrap("AKIA", draw(16, BASE32)), alphabet: BASE32 };
    case "github": {
      const body = draw(30);
      return wrap("ghp_", body + base62(crc32(body)).padStart(6, "0"));
    }
    case "stripe":
      return wrap("sk_live_", draw(24));
    case "anthropic":
      return wrap("sk-ant-api03-", draw(93), "AA");
    case "jwt":
      return wrap(`${segment({ alg: "HS256", typ: "JWT" })}.${segment({ sub: "deploy" })}.`, draw(42), "A");
    case "pem":
      return pem(draw(42));
    case "database-url":
      return wrap("postgres://app:", draw(24), "@db.internal:5432/app");
  }
}

/** A marker made of plain words, so that no filter has a reason to touch it. */
export function makeWitness(random: Random = randomInt): Marker {
  const value = drawWords(3, random).join("_");
  return { value, secret: value, runs: [value], alphabet: LOWER };
}

function wrap(prefix: string, secret: string, suffix = ""): Marker {
  const runs = Array.from({ length: secret.length - RUN_LENGTH + 1 }, (_, at) =>
    secret.slice(at, at + RUN_LENGTH),
  );
  return { value: prefix + secret + suffix, secret, runs, alphabet: BASE62 };
}

function passphrase(words: string[]): Marker {
  const runs = words.slice(RUN_WORDS - 1).map((_, at) => words.slice(at, at + RUN_WORDS).join("-"));
  return { value: words.join("-"), secret: words.join("-"), runs, alphabet: LOWER, words };
}

/** A PKCS #8 Ed25519 key: a fixed header, whose last byte shares two characters with the 32-byte seed. */
function pem(secret: string): Marker {
  const header = Buffer.from("302e020100300506032b65700422042000", "hex").toString("base64").slice(0, 22);
  const fence = (edge: string) => `-----${edge} PRIVATE KEY-----`;
  return wrap(`${fence("BEGIN")}\n${header}`, secret, `\n${fence("END")}`);
}

function drawWords(count: number, random: Random): string[] {
  return Array.from({ length: count }, () => WORDS[random(WORDS.length)] ?? "");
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
