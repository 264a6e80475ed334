import { basename, resolve } from "node:path";
import { parse } from "jsonc-parser";
import type { SavedFile } from "../core/subject.ts";
import { UsageError } from "../support/errors.ts";
import { parseYaml, readBytes } from "./document.ts";
import { firstMistakeIn } from "./json-mistake.ts";
import { decodeSaved, savedJson } from "./saved-file.ts";

/** YAML would take such a comment for a part of the next key, and the setting would be lost without a word. */
const COMMENTED_JSON = /^\s*(\/[/*]|\{(.*[\s,{}[\]])?\/[/*])/s;
/** No agent keeps its settings or hooks under such a name, so the file only describes them. */
const OUR_NOTATION = /\.(jsonc|json5|ya?ml)$/i;

/**
 * Reads JSON with comments and trailing commas, whatever the file is called, or else YAML. It tells how the file is saved
 * if it is one that the agent itself could be given.
 */
export async function readAgentFile(path: string): Promise<{ content: unknown; saved: SavedFile }> {
  const bytes = await readBytes(path);
  const plain = { name: basename(path), quirks: [], path: resolve(path) };
  try {
    const { content, saved } = parseAgentFile(bytes, plain.name, path);
    return { content, saved: OUR_NOTATION.test(path) ? plain : { ...plain, ...saved } };
  } catch (error) {
    const { text } = decodeSaved(bytes);
    if (/\.json[c5]?$/i.test(path) || COMMENTED_JSON.test(text)) throw error;
    return { content: await parseYaml(text, path), saved: plain };
  }
}

/** `source` names the file in an error. */
export function parseAgentFile(
  bytes: string | Uint8Array,
  name: string,
  source: string,
): { content: unknown; saved: SavedFile } {
  const { text, quirks } = decodeSaved(bytes);
  const mistake = firstMistakeIn(text, { allowTrailingComma: true });
  if (mistake)
    throw new UsageError(
      `${source} is not valid JSON: ${mistake}. Look for a missing comma, quote or bracket.`,
    );
  return { content: parse(text), saved: savedJson(name, { text, quirks }) };
}
