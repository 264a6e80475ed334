import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { SubjectDefinition } from "../../core/subject.ts";
import { readAgentFile } from "../../manifest/settings-document.ts";
import { UsageError } from "../../support/errors.ts";
import { dig, isObject } from "../../support/json.ts";
import { isSamePlace } from "../../support/paths.ts";
import { scriptsFor, subjectOfFile } from "../file-subject.ts";
import { handlersOf } from "../hook-table.ts";
import { misnamed } from "../unloaded.ts";
import { HOOK_NAMES } from "./handlers.ts";
import { withoutLeftOut } from "./left-out.ts";
import { rehomed } from "./rule-paths.ts";
import { NAME, type Scope } from "./section.ts";

/** A Claude Code settings file as a subject. The scripts that its hooks name are copied along with it. */
export async function subjectOfSettings(path: string, scope = scopeOf(path)): Promise<SubjectDefinition> {
  const { content: given, saved } = await readAgentFile(path);
  if (!isObject(given))
    throw new UsageError(`${path} must hold one JSON object, as Claude Code's settings.json does.`);
  const { settings, warnings } = withoutLeftOut(given);

  const scripts = scriptsFor(path, { ...HOOK_NAMES, path: dig(settings, "env", "PATH") });
  const { project } = scripts.place;
  for (const { handler } of handlersOf(settings.hooks)) scripts.relocate(handler);
  // Settings that belong to no project are meant for the one that the user works in.
  const workedIn = scope === "managed" || isSamePlace(project, homedir()) ? process.cwd() : project;
  return {
    ...subjectOfFile(path, { [NAME]: { settings: rehomed(settings, workedIn, "all"), scope } }, scripts),
    warnings: [...warnings, ...scripts.warnings],
    saved: [{ ...saved, place: scope }],
    unloaded: misnamed(path, HOOK_NAMES.ownFolder, "Claude Code"),
  };
}

/** The scope in which Claude Code reads a file that lies there, if it reads it at all. */
function scopeOf(path: string): Scope | undefined {
  const [name, folder] = [basename(path).replace(/\.jsonc$/, ".json"), dirname(path)];
  if (name === "managed-settings.json" || basename(folder) === "managed-settings.d") return "managed";
  if (name === "settings.local.json") return "local";
  if (name !== "settings.json") return undefined;
  if (isSamePlace(folder, join(homedir(), ".claude"))) return "user";
  return basename(folder) === ".claude" ? "project" : undefined;
}
