import type { SubjectDefinition } from "../../core/subject.ts";
import { parseCommented } from "../../manifest/settings-document.ts";
import { UsageError } from "../../support/errors.ts";
import { isObject } from "../../support/json.ts";
import { strictnessWarning } from "./left-out.ts";
import { rehomed } from "./rule-paths.ts";
import { type Scope, sectionOf, withSection } from "./section.ts";

const SETTINGS_FILE = /^(~\/|\.\/)?\.claude\/settings(\.local)?\.json$/;

/**
 * Moves Claude Code settings from a subject's project files into its section, each with its scope. As files, they
 * would replace those of another subject, and none would be checked for having loaded.
 */
export function withStoredSettings(definition: SubjectDefinition): SubjectDefinition {
  const files = Object.entries(definition.projectFiles ?? {});
  const warnings = [...(definition.warnings ?? [])];
  const stored = files.flatMap(([name, content]) => {
    if (!SETTINGS_FILE.test(name)) return [];
    const source = `${definition.name}: field "projectFiles" has ${name}, which`;
    const text = content instanceof Uint8Array ? Buffer.from(content).toString() : String(content);
    const settings = parseCommented(text, source);
    if (!isObject(settings))
      throw new UsageError(`${source} is not one JSON object. Fix it, or use "settings".`);
    warnings.push(...strictnessWarning(name, text));
    const scope: Scope = name.endsWith(".local.json") ? "local" : name.startsWith("~/") ? "user" : "project";
    return [{ scope, settings: rehomed(settings, process.cwd(), "absolute") }];
  });
  if (stored.length === 0) return definition;
  return {
    ...withSection(definition, { ...sectionOf(definition), stored }),
    warnings,
    projectFiles: Object.fromEntries(files.filter(([name]) => !SETTINGS_FILE.test(name))),
  };
}
