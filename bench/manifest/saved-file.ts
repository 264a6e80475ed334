import { readFileSync } from "node:fs";
import { type JSONPath, parse, visit } from "jsonc-parser";
import type { Quirk, SavedFile } from "../core/subject.ts";
import { type JsonObject, objectOf } from "../support/json.ts";
import { isFile } from "../support/paths.ts";
import { encodingOf } from "./document.ts";
import { firstMistakeIn } from "./json-mistake.ts";

const MARK = "\ufeff";

/** What a file has, and what its owner can do about it. */
const WORDS: Record<Quirk, [has: string, fix: string]> = {
  "utf-16le": ["is in UTF-16", "save it as UTF-8 without a byte-order mark"],
  "utf-16be": ["is in UTF-16", "save it as UTF-8 without a byte-order mark"],
  mark: ["has a byte-order mark", "save it as UTF-8 without one"],
  comment: ["has a comment", "take every comment out"],
  comma: ["has a trailing comma", "remove each comma before a closing bracket"],
  repeat: ["has a key twice", "join the two"],
  decimal: ["has a whole number with a decimal point or an exponent", "write only its digits, as in 5"],
  mistake: ["cannot be parsed", "look for a missing comma, quote or bracket"],
};

/** The text of an agent's file, and what is unusual about its bytes. */
export function decodeSaved(content: string | Uint8Array): { text: string; quirks: Quirk[] } {
  const bytes = Buffer.from(content);
  const encoding = encodingOf(bytes);
  const quirks: Quirk[] = encoding !== "utf-8" ? [encoding] : bytes.indexOf(MARK) === 0 ? ["mark"] : [];
  return { text: new TextDecoder(encoding).decode(bytes), quirks };
}

/** How a text that is meant as JSON is saved, given what is unusual about its bytes. */
export function savedJson(name: string, { text, quirks }: ReturnType<typeof decodeSaved>): SavedFile {
  if (firstMistakeIn(text, { allowTrailingComma: true })) return { name, quirks: [...quirks, "mistake"] };
  const found = new Set<Quirk>(firstMistakeIn(text, {}) ? ["comma"] : []);
  const keys = new Set<string>();
  const [repeated, decimals]: [string[], string[]] = [[], []];
  visit(text, {
    onComment: () => void found.add("comment"),
    onObjectProperty(key, _offset, _length, _line, _column, path) {
      const place = JSON.stringify([...path(), key]);
      if (keys.has(place)) {
        found.add("repeat");
        repeated.push(keysOf([...path(), key]));
      }
      keys.add(place);
    },
    onLiteralValue(value, offset, length, _line, _column, path) {
      const isFraction = Number.isInteger(value) && /[.e]/i.test(text.slice(offset, offset + length));
      if (!isFraction || path().at(-1) !== "timeout") return;
      found.add("decimal");
      decimals.push("timeout");
    },
  });
  return { name, quirks: [...quirks, ...found], repeated, decimals };
}

/** A place without its positions in lists, which change when files are merged. */
function keysOf(path: JSONPath): string {
  return JSON.stringify(path.filter((each) => typeof each === "string"));
}

/** JSON in which each key at one of these places is there twice. */
function withRepeats(text: string, places: string[]): string {
  let [result, end] = ["", 0];
  visit(text, {
    onObjectProperty(key, offset, _length, _line, _column, path) {
      if (!places.includes(keysOf([...path(), key]))) return;
      const value = [...path(), key].reduce((inner, each) => inner[each], parse(text));
      result += `${text.slice(end, offset)}${JSON.stringify(key)}: ${JSON.stringify(value)}, `;
      end = offset;
    },
  });
  return result + text.slice(end);
}

/** As much of a JSON file as can be made out, and how it is saved. */
export function parseSavedJson(
  bytes: string | Uint8Array,
  name: string,
): { content: JsonObject; saved: SavedFile } {
  const decoded = decodeSaved(bytes);
  return { content: objectOf(parse(decoded.text)), saved: savedJson(name, decoded) };
}

/** The same for a path. A file that is missing is empty. */
export function readSavedJson(path: string, name: string): ReturnType<typeof parseSavedJson> {
  return parseSavedJson(isFile(path) ? readFileSync(path) : "{}", name);
}

/**
 * A cell's file with the quirks of those that it was made from. Their own bytes cannot be used: paths and secrets are
 * replaced in them, several are merged, and a comment may hold anything. JSON must be indented.
 */
export function savedLike(plain: string, files: SavedFile[]): Buffer {
  const has = (quirk: Quirk) => files.some(({ quirks }) => quirks.includes(quirk));
  const decimals = files.flatMap((file) => file.decimals ?? []);
  let text = plain.replace(/^ *"?([\w-]+)(?:":| =) -?\d+(?=,?$)/gm, (line, key) =>
    decimals.includes(key) ? `${line}.0` : line,
  );
  if (has("repeat"))
    text = withRepeats(
      text,
      files.flatMap((file) => file.repeated ?? []),
    );
  if (has("comma")) text = text.replace(/\s*\}\s*$/, ",$&");
  if (has("comment")) text = `${text.startsWith("{") ? "//" : "#"} A comment\n${text}`;
  if (has("mistake")) text += "\n}";
  if (has("utf-16be")) return Buffer.from(MARK + text, "utf16le").swap16();
  if (has("utf-16le")) return Buffer.from(MARK + text, "utf16le");
  return Buffer.from(has("mark") ? MARK + text : text);
}

/** What to change in files that an agent did not load. It is known to take the `harmless` quirks. */
export function howToSave(files: SavedFile[], harmless: Quirk[]): string[] {
  return files.flatMap(({ name, quirks }) =>
    quirks
      .filter((quirk) => !harmless.includes(quirk))
      .map((quirk) => `The file ${name} ${WORDS[quirk].join(": ")}.`),
  );
}
