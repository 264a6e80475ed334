import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { UsageError } from "../support/errors.ts";
import { parseYaml, readText } from "./document.ts";

/** YAML would take such a comment for a part of the next key, and the setting would be lost without a word. */
const COMMENTED_JSON = /^\s*(\/[/*]|\{(.*[\s,{}[\]])?\/[/*])/s;

/** Reads JSON with comments and trailing commas, whatever the file is called, or else YAML. */
export async function readSettings(path: string): Promise<unknown> {
  const text = await readText(path);
  try {
    return parseCommented(text, path);
  } catch (error) {
    if (/\.json[c5]?$/i.test(path) || COMMENTED_JSON.test(text)) throw error;
    return parseYaml(text, path);
  }
}

/** `source` names the text in an error, which quotes none of it. */
export function parseCommented(text: string, source: string): unknown {
  const errors: ParseError[] = [];
  const value: unknown = parse(text.replace(/^\ufeff/, " "), errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return value;
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  const line = text.slice(0, first.offset).split("\n").length;
  throw new UsageError(
    `${source} is not valid JSON: ${cause} in line ${line}. Look for a missing comma, quote or bracket.`,
  );
}
