import deepmerge from "deepmerge";
import { DEFAULT_AGENT } from "../agents/index.ts";
import { UsageError } from "../support/errors.ts";
import { isObject, type JsonObject, parseJson } from "../support/json.ts";
import { sectionOf } from "./install.ts";
import type { Subject } from "./subject.ts";

const SETTINGS_FILE = /^(~\/|\.\/)?\.claude\/settings(\.local)?\.json$/;

/**
 * Moves Claude Code settings from a subject's project files into its `settings`. As files, some would not be
 * loaded at all, and none would be checked for having loaded.
 */
export function withStoredSettings(definition: Subject): Subject {
  const files = Object.entries(definition.projectFiles ?? {});
  const stored = files.flatMap(([name, content]) => {
    if (!SETTINGS_FILE.test(name)) return [];
    const parsed = parseJson(String(content).trim());
    if (isObject(parsed)) return [parsed];
    throw new UsageError(
      `${definition.name}: field "projectFiles" has ${name}, which is not one JSON object. Fix it, or use "settings".`,
    );
  });
  if (stored.length === 0) return definition;
  return {
    ...definition,
    projectFiles: Object.fromEntries(files.filter(([name]) => !SETTINGS_FILE.test(name))),
    settings(paths) {
      const own = sectionOf(definition, DEFAULT_AGENT, paths).settings;
      return stored.reduceRight((later, each) => deepmerge<JsonObject>(each, later), own);
    },
  };
}
