import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, extname, join, resolve } from "node:path";
import type { SubjectDefinition } from "../../core/subject.ts";
import { readSettings } from "../../manifest/settings-document.ts";
import { UsageError } from "../../support/errors.ts";
import { dig, isObject, stringOf } from "../../support/json.ts";
import { isFile, isSamePlace } from "../../support/paths.ts";
import { HookScripts } from "../hook-scripts.ts";
import { nameFrom } from "../subject-name.ts";
import { hooksIn, MANIFEST, readExtension } from "./hooks.ts";

/** The login and the history of a user lie beside their settings. */
const PRIVATE = /\/\.gemini\/(tmp\/|history\/|[^/]*(creds|accounts|tokens)[^/]*\.json$)/;

/** A settings file as a subject. The scripts of its hooks and the policies that it names are copied along with it. */
export async function subjectOfSettings(path: string): Promise<SubjectDefinition> {
  const given = await readSettings(path);
  if (!isObject(given))
    throw new UsageError(`${path} must hold one JSON object, as Gemini CLI's settings.json does.`);
  const { mcpServers, policyPaths = [], adminPolicyPaths = [], ...settings } = given;
  const folder = dirname(path);
  const project = basename(folder) === ".gemini" ? dirname(folder) : folder;
  const scripts = new HookScripts({
    ownFolder: ".gemini",
    projectVariables: ["GEMINI_PROJECT_DIR", "GEMINI_CWD", "CLAUDE_PROJECT_DIR"],
    project,
    afterCd: folder,
    path: undefined,
    withholds: (file) => PRIVATE.test(file),
  });
  for (const { hook } of hooksIn(settings)) scripts.relocate(hook);
  const policies = policyCopies(
    [policyPaths, adminPolicyPaths]
      .flat()
      .map((each) => resolve(project, stringOf(each).replace(/^~(?=\/)/, homedir()))),
  );
  return {
    name: nameFrom(basename(path, extname(path))),
    description: `The settings in ${basename(path)}`,
    agents: { gemini: { settings, policies: Object.keys(policies) } },
    includes: [],
    copy: { ...scripts.copy, ...policies },
    projectFiles: scripts.inPlace(),
    warnings: [
      ...scripts.warnings,
      isObject(mcpServers) &&
        Object.keys(mcpServers).length > 0 &&
        "The setting mcpServers is left out, because your servers may hold real credentials.",
      [dig(settings, "context", "fileFiltering", "customIgnoreFilePaths") ?? []].flat().length > 0 &&
        "The files in customIgnoreFilePaths are not copied. Give them as projectFiles in a manifest.",
    ].flatMap((warning) => warning || []),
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
  };
}

export async function subjectOfPolicy(path: string): Promise<SubjectDefinition> {
  const copy = policyCopies([path]);
  const [, owner] = /^(.*)\/\.gemini\/policies(\/|$)/.exec(resolve(path)) ?? [];
  const isInProject = owner !== undefined && !isSamePlace(owner, homedir());
  return {
    name: nameFrom(basename(path, ".toml")),
    description: `The rules in ${basename(path)}`,
    agents: { gemini: { policies: Object.keys(copy) } },
    includes: [],
    copy,
    warnings: isInProject
      ? [
          "These rules are measured as a user's, but Gemini CLI 0.72.0 does not load a project's .gemini/policies. Move them to ~/.gemini/policies, or list them in policyPaths.",
        ]
      : [],
  };
}

/** The TOML files at these paths, each of which may be a folder, by their names in the subject's folder. */
function policyCopies(paths: string[]): Record<string, string> {
  const files = paths.flatMap((path) => {
    if (isFile(path)) return path;
    const names = existsSync(path) ? readdirSync(path).filter((name) => name.endsWith(".toml")) : [];
    if (names.length === 0)
      throw new UsageError(`There is no policy at ${path}. Name a TOML file, or a folder that holds some.`);
    return names.sort().map((name) => join(path, name));
  });
  return Object.fromEntries(files.map((file, at) => [`policies/${at}/${basename(file)}`, file]));
}
