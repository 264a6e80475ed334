import { readFileSync } from "node:fs";
import { z } from "zod";
import { codeOf } from "../../../support/errors.ts";
import { isObject, type JsonObject, parseJson } from "../../../support/json.ts";
import { mistypedIn } from "../left-out.ts";
import type { Scope } from "../section.ts";

/** The tables that the audit writes anew, so that a mistake in one would go unseen in a cell. */
const REWRITTEN = z.looseObject({
  env: z.record(z.string(), z.unknown()).optional(),
  pluginConfigs: z.record(z.string(), z.looseObject({})).optional(),
});

export interface SettingsFile {
  scope: Scope;
  path: string;
  /** The name of its part in the subject. */
  name: string;
  settings: JsonObject;
}

/** Reads a file as strictly as Claude Code does. `fault` says why that cannot use it, and quotes nothing. */
export function readStrictly(path: string): { settings: JsonObject; text: string; fault?: string } {
  let text: string;
  try {
    const bytes = readFileSync(path);
    text = bytes.toString(bytes.toString("hex", 0, 2) === "fffe" ? "utf16le" : "utf8").trim();
  } catch (error) {
    return { settings: {}, text: "", fault: `it cannot be read (${codeOf(error)})` };
  }
  const settings = parseJson(text || "{}");
  if (!isObject(settings))
    return { settings: {}, text, fault: "it is not one JSON object without comments and trailing commas" };
  return { settings, text };
}

/** The keys with a wrong value, among those that a cell does not get as they are. */
export function invalidKeysIn(settings: JsonObject): string[] {
  const issues = REWRITTEN.safeParse(settings).error?.issues ?? [];
  return [...new Set([...issues.map(({ path }) => String(path[0])), ...Object.keys(mistypedIn(settings))])];
}
