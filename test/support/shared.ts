import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SEEDED, seeded } from "./random.ts";

/** Makes texts that stand for a user's data, and finds any six characters of one in a row. */
export function markers() {
  const random = seeded(SEEDED.seed);
  const pieces = new Set();
  const letters = "BCDFGHJKLMNPQRSTVWXZbcdfghjklmnpqrstvwxz";
  return {
    next() {
      const marker = Array.from({ length: 14 }, () => letters[random(letters.length)]).join("");
      for (let at = 0; at + 6 <= marker.length; at++) pieces.add(marker.slice(at, at + 6));
      return marker;
    },
    foundIn: (text) =>
      [...text.matchAll(/(?=([a-z]{6}))/gi)].flatMap(({ 1: piece, index }) =>
        pieces.has(piece) ? text.slice(Math.max(0, index - 40), index + 20) : [],
      ),
  };
}

export function textIn(path) {
  return readdirSync(path, { withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? readFileSync(join(path, entry.name), "utf8") : []))
    .join("\n");
}

export function storiesIn(path) {
  const lines = readFileSync(join(path, "stories.jsonl"), "utf8").trim().split("\n");
  return Object.fromEntries(lines.map((line) => JSON.parse(line)).map((each) => [each.id, each]));
}
