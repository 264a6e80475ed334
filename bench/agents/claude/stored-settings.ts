import deepmerge from "deepmerge";
import type { SubjectDefinition, SubjectPaths } from "../../core/subject.ts";
import { UsageError } from "../../support/errors.ts";
import { isObject, type JsonObject, parseJson } from "../../support/json.ts";
import { NAME, ownSettings, sectionOf } from "./section.ts";

const SETTINGS_FILE = /^(~\/|\.\/)?\.claude\/settings(\.local)?\.json$/;

/**
 * Moves Claude Code settings from a subject's project files into its `settings`. As files, some would not be
 * loaded at all, and none would be checked for having loaded.
 */
export function withStoredSettings(definition: SubjectDefinition): SubjectDefinition {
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
  const section = sectionOf(definition);
  const settings = (paths: SubjectPaths) =>
    stored.reduceRight((later, each) => deepmerge<JsonObject>(each, later), ownSettings(section, paths));
  return {
    ...definition,
    projectFiles: Object.fromEntries(files.filter(([name]) => !SETTINGS_FILE.test(name))),
    agents: { ...definition.agents, [NAME]: { ...section, settings } },
  };
}
