import { readFileSync } from "node:fs";
import { z } from "zod";
import { codeOf } from "../../../support/errors.ts";
import { isObject, type JsonObject, parseJson } from "../../../support/json.ts";
import { mistypedIn, without } from "../left-out.ts";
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

/**
 * Reads a file as strictly as Claude Code does. `fault` says why that would pass over it, and quotes nothing. Where it
 * `dropsInvalid` entries instead, `dropped` are their keys.
 */
export function readStrictly(
  path: string,
  dropsInvalid = false,
): { settings: JsonObject; text: string; fault?: string; dropped?: string[] } {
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
  const issues = REWRITTEN.safeParse(settings).error?.issues ?? [];
  const keys = [
    ...new Set([...issues.map(({ path }) => String(path[0])), ...Object.keys(mistypedIn(settings))]),
  ];
  if (keys.length === 0) return { settings, text };
  if (!dropsInvalid) return { settings, text, fault: `its ${keys[0]} is not valid` };
  const valid = without(settings, keys);
  // Only among the plugins does each entry count alone.
  if (isObject(settings.enabledPlugins))
    valid.enabledPlugins = Object.fromEntries(
      Object.entries(settings.enabledPlugins).filter(
        (entry) => !mistypedIn({ enabledPlugins: Object.fromEntries([entry]) }).enabledPlugins,
      ),
    );
  return { settings: valid, text, dropped: keys };
}
