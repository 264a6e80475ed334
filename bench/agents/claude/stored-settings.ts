import { isLink } from "../../core/files.ts";
import type { SubjectDefinition } from "../../core/subject.ts";
import { parseAgentFile } from "../../manifest/settings-document.ts";
import { UsageError } from "../../support/errors.ts";
import { isObject } from "../../support/json.ts";
import { rehomed } from "./rule-paths.ts";
import { type Scope, sectionOf, withSection } from "./section.ts";

const SETTINGS_FILE = /^(~\/|\.\/)?\.claude\/settings(\.local)?\.json$/;

/**
 * Moves Claude Code settings from a subject's project files into its section, each with its scope. As files, they
 * would replace those of another subject, and none would be checked for having loaded.
 */
export function withStoredSettings(definition: SubjectDefinition): SubjectDefinition {
  const files = Object.entries(definition.projectFiles ?? {});
  const saved = [...(definition.saved ?? [])];
  const stored = files.flatMap(([name, content]) => {
    if (!SETTINGS_FILE.test(name)) return [];
    const source = `${definition.name}: field "projectFiles" has ${name}, which`;
    const { content: settings, saved: file } = parseAgentFile(isLink(content) ? "" : content, name, source);
    if (!isObject(settings))
      throw new UsageError(`${source} is not one JSON object. Fix it, or use "settings".`);
    const scope: Scope = name.endsWith(".local.json") ? "local" : name.startsWith("~/") ? "user" : "project";
    saved.push({ ...file, place: scope });
    return [{ scope, settings: rehomed(settings, process.cwd(), "absolute") }];
  });
  if (stored.length === 0) return definition;
  return {
    ...withSection(definition, { ...sectionOf(definition), stored }),
    saved,
    projectFiles: Object.fromEntries(files.filter(([name]) => !SETTINGS_FILE.test(name))),
  };
}
