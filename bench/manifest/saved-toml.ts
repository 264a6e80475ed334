import { readFileSync } from "node:fs";
import { parse, TomlError } from "smol-toml";
import type { SavedFile } from "../core/subject.ts";
import type { JsonObject } from "../support/json.ts";
import { isFile } from "../support/paths.ts";
import { decodeSaved } from "./saved-file.ts";

/** A TOML file of an agent. One with a mistake is empty, and `line` says where that is. */
export function parseSavedToml(
  bytes: string | Uint8Array,
  name: string,
): { content: JsonObject; saved: SavedFile; line?: number } {
  const { text, quirks } = decodeSaved(bytes);
  try {
    // As plain objects, with a date as its text.
    return { content: JSON.parse(JSON.stringify(parse(text))), saved: { name, quirks } };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    return { content: {}, saved: { name, quirks: [...quirks, "mistake"] }, line: error.line };
  }
}

/** The same for a path. A file that is missing is empty. */
export function readSavedToml(path: string, name: string): ReturnType<typeof parseSavedToml> {
  return parseSavedToml(isFile(path) ? readFileSync(path) : "", name);
}
