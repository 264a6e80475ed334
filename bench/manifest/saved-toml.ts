import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { parse, stringify, TomlError } from "smol-toml";
import type { SavedFile } from "../core/subject.ts";
import type { JsonObject } from "../support/json.ts";
import { isFile } from "../support/paths.ts";
import { decodeSaved, parseSavedJson, savedLike } from "./saved-file.ts";

/** A TOML file of an agent. One with a mistake is empty, and `line` says where that is. */
function parseSavedToml(
  bytes: string | Uint8Array,
  name: string,
): { content: JsonObject; saved: SavedFile; line?: number } {
  const { text, quirks } = decodeSaved(bytes);
  try {
    const decimals: string[] = [];
    // As plain objects, with a date as its text.
    const plain = JSON.stringify(parse(text, { integersAsBigInt: true }), (key, value) => {
      if (Number.isInteger(value)) decimals.push(key);
      return typeof value === "bigint" ? Number(value) : value;
    });
    if (/(^|\s)#/.test(text)) quirks.push("comment");
    if (decimals.length > 0) quirks.push("decimal");
    return { content: JSON.parse(plain), saved: { name, quirks, decimals } };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return { content: {}, saved: { name, quirks: [...quirks, "mistake"] }, line: error.line };
  }
}

/** The same for a path. A file that is missing is empty. */
export function readSavedToml(path: string, name: string): ReturnType<typeof parseSavedToml> {
  return parseSavedToml(isFile(path) ? readFileSync(path) : "", name);
}

/** A file that is TOML or JSON, as its name says. */
export function parseSaved(
  bytes: string | Uint8Array,
  name: string,
): { content: JsonObject; saved: SavedFile } {
  return (name.endsWith(".toml") ? parseSavedToml : parseSavedJson)(bytes, name);
}

/** Such a file with other content. It is text where it can be, since `{{subject}}` and the like are filled in only there. */
export function rewritten(content: JsonObject, saved: SavedFile): string | Buffer {
  const bytes = savedLike(
    saved.name.endsWith(".toml") ? stringify(content) : JSON.stringify(content, null, 2),
    [saved],
  );
  return isUtf8(bytes) ? bytes.toString() : bytes;
}
