import { existsSync, readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { SubjectDefinition } from "../../core/subject.ts";
import { readSavedJson } from "../../manifest/saved-file.ts";
import { readAgentFile } from "../../manifest/settings-document.ts";
import { UsageError } from "../../support/errors.ts";
import { dig, isObject, type JsonObject, stringOf } from "../../support/json.ts";
import { isFile, isFolder, isWithin, withHome } from "../../support/paths.ts";
import { scriptsFor, subjectOfFile } from "../file-subject.ts";
import { nameFrom } from "../subject-name.ts";
import { misnamed } from "../unloaded.ts";
import { hooksIn, MANIFEST, POLICIES, readExtension, SETTINGS } from "./hooks.ts";
import { disablingOf, distrustOf, projectOf } from "./records.ts";

/** The login and the history of a user lie beside their settings. */
const PRIVATE = /\/\.gemini\/(tmp\/|history\/|[^/]*(creds|accounts|tokens)[^/]*\.json$)/;

/** A settings file as a subject. The scripts of its hooks and the policies that it names are copied along with it. */
export async function subjectOfSettings(path: string): Promise<SubjectDefinition> {
  const { content: given, saved } = await readAgentFile(path);
  if (!isObject(given))
    throw new UsageError(`${path} must hold one JSON object, as Gemini CLI's settings.json does.`);
  const { mcpServers, policyPaths, adminPolicyPaths, ...settings } = given;
  const scripts = scriptsFor(path, {
    ownFolder: ".gemini",
    projectVariables: ["GEMINI_PROJECT_DIR", "GEMINI_CWD", "CLAUDE_PROJECT_DIR"],
    withholds: (file) => PRIVATE.test(file),
  });
  const disabled = dig(settings, "hooksConfig", "disabled");
  for (const { hook } of hooksIn(settings)) {
    const wasOff = Array.isArray(disabled) && disabled.includes(hook.command);
    scripts.relocate(hook);
    // A hook without a name is listed by its command, which may have changed.
    if (wasOff && !disabled.includes(hook.command)) disabled.push(hook.command);
  }
  const policies = policyCopies(policyPathsIn(given, scripts.place.project));
  const owner = projectOf(path);
  const subject = subjectOfFile(path, { gemini: { settings, policies: Object.keys(policies) } }, scripts);
  return {
    ...subject,
    copy: { ...subject.copy, ...policies },
    warnings: [
      ...scripts.warnings,
      isObject(mcpServers) &&
        Object.keys(mcpServers).length > 0 &&
        "The setting mcpServers is left out, because your servers may hold real credentials.",
      [dig(settings, "context", "fileFiltering", "customIgnoreFilePaths") ?? []].flat().length > 0 &&
        "The files in customIgnoreFilePaths are not copied. Give them as projectFiles in a manifest.",
    ].flatMap((warning) => warning || []),
    saved: [{ ...saved, place: SETTINGS }],
    unloaded: misnamed(path, ".gemini", "Gemini CLI") ?? (owner && distrustOf(owner)),
  };
}

export async function subjectOfExtension(folder: string): Promise<SubjectDefinition> {
  if (!isFile(join(folder, MANIFEST)))
    throw new UsageError(`${folder} has no ${MANIFEST}. Give --gemini-extension the extension's own folder.`);
  const { name, manifest } = readExtension(folder);
  return {
    name: nameFrom(name || basename(folder)),
    description: stringOf(manifest.description),
    version: stringOf(manifest.version) || undefined,
    agents: { gemini: { extensions: ["extension"] } },
    includes: [],
    copy: { extension: folder },
    unloaded: disablingOf(folder, name),
  };
}

/** A project's own rules go into the cell's project, where Gemini CLI decides whether it reads them. */
export async function subjectOfPolicy(path: string): Promise<SubjectDefinition> {
  const copy = policyCopies([path]);
  const about = {
    name: nameFrom(basename(path, ".toml")),
    description: `The rules in ${basename(path)}`,
    includes: [],
    copy,
  };
  if (!isProjectPolicy(path)) return { ...about, agents: { gemini: { policies: Object.keys(copy) } } };
  const files = Object.values(copy).map((file) => [join(POLICIES, basename(file)), readFileSync(file)]);
  return { ...about, agents: { gemini: {} }, projectFiles: Object.fromEntries(files) };
}

/** Whether rules lie in a project's `.gemini/policies`, and neither its settings nor the user's name them. */
export function isProjectPolicy(path: string): boolean {
  const project = projectOf(path);
  if (!project || !existsSync(path)) return false;
  const named = [project, homedir()].flatMap((folder) =>
    policyPathsIn(readSavedJson(join(folder, SETTINGS), SETTINGS).content, project),
  );
  return !policyFiles(path).every((file) => named.some((each) => isWithin(each, file)));
}

function policyPathsIn({ policyPaths = [], adminPolicyPaths = [] }: JsonObject, project: string): string[] {
  return [policyPaths, adminPolicyPaths].flat().map((each) => resolve(project, withHome(stringOf(each))));
}

/** The TOML files at these paths by their names in the subject's folder. */
function policyCopies(paths: string[]): Record<string, string> {
  return Object.fromEntries(
    paths.flatMap(policyFiles).map((file, at) => [`policies/${at}/${basename(file)}`, file]),
  );
}

function policyFiles(path: string): string[] {
  const all = isFolder(path) ? readdirSync(path).map((name) => join(path, name)) : [path].filter(isFile);
  const files = all.filter((file) => file.endsWith(".toml")).sort();
  if (files.length > 0) return files;
  throw new UsageError(
    `There is no policy at ${path}. Name a file that ends in .toml, or a folder that holds some.`,
  );
}
