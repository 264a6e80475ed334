import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { parse, TomlError } from "smol-toml";
import type { SubjectDefinition } from "../../core/subject.ts";
import { readDocument, readText } from "../../manifest/document.ts";
import { UsageError } from "../../support/errors.ts";
import { dig, isObject, type JsonObject, parseJson, stringOf } from "../../support/json.ts";
import { HookScripts } from "../hook-scripts.ts";
import { nameFrom } from "../subject-name.ts";
import { hooksIn, PLUGIN_MANIFESTS, readPlugin } from "./hooks.ts";
import { withoutLeftOut } from "./left-out.ts";
import { sectionSchema } from "./section.ts";

/** How Codex's own documentation has a hook find the project, with or without a fallback. */
const GIT_ROOT = /\$\(\s*git rev-parse --show-toplevel[^()]*\)|`git rev-parse --show-toplevel[^`]*`/g;
const GIT_ROOT_VARIABLE = "GIT_TOP_LEVEL";
const PRIVATE =
  /(^|\/)(auth\.json|\.credentials\.json|\.env|config\.toml|history\.jsonl|[^/]*\.sqlite[^/]*)$|\/\.codex\/sessions\//;

/** A file that a section names brings scripts along, so it becomes an included subject with a folder of its own. */
export async function adopt(subject: SubjectDefinition, base: string): Promise<SubjectDefinition> {
  if (!subject.agents.codex) return subject;
  const section = sectionSchema.parse(subject.agents.codex);
  const includes = [...subject.includes];
  if (isObject(section.hooks)) checkHooks(section.hooks, `"codex.hooks" of the subject "${subject.name}"`);
  for (const field of ["hooks", "config"] as const) {
    const path = section[field];
    if (typeof path !== "string") continue;
    includes.push(await (field === "hooks" ? subjectOfHooks : subjectOfConfig)(resolve(base, path)));
    delete section[field];
  }
  return { ...subject, includes, agents: { ...subject.agents, codex: section } };
}

export async function subjectOfHooks(path: string): Promise<SubjectDefinition> {
  const hooks = checkHooks(await readDocument(path), path);
  const isPassedOver = path.endsWith(".json") && parseJson(readFileSync(path, "utf8")) === undefined;
  const warning = `${basename(path)} has a byte-order mark. It is taken out here, but Codex loads no hook from such a file. Save it as UTF-8 without one.`;
  return subjectOfFile(path, "hooks", hooks, isPassedOver ? [warning] : []);
}

export async function subjectOfConfig(path: string): Promise<SubjectDefinition> {
  const given = await readToml(path);
  const { config, warnings } = withoutLeftOut(given, [
    [/^(mcp_servers|notify|otel)$/, "it may hold a real credential, or reach a real service"],
  ]);
  return subjectOfFile(path, "config", config, [...warnings, ...switchedOffIn(given)]);
}

/** The same for a file that is given alone, so that nothing beside it comes along. */
export async function subjectOfConfigAlone(path: string): Promise<SubjectDefinition> {
  const subject = await subjectOfConfig(path);
  if (!existsSync(join(dirname(path), "hooks.json"))) return subject;
  const warning = `The hooks.json beside ${basename(path)} is no part of this subject. To measure both together, name them in a manifest.`;
  return { ...subject, warnings: [...(subject.warnings ?? []), warning] };
}

/** Codex keeps a hook's state under its file, its event and its place. */
function switchedOffIn(config: JsonObject): string[] {
  return Object.entries(dig(config, "hooks", "state") ?? {})
    .filter(([, state]) => dig(state, "enabled") === false)
    .map(([key]) => `The hook ${basename(key)} is switched off in your Codex, but a cell runs every hook.`);
}

export async function subjectOfPlugin(folder: string): Promise<SubjectDefinition> {
  const [manifest] = PLUGIN_MANIFESTS.map((name) => join(folder, name)).filter(existsSync);
  if (!manifest)
    throw new UsageError(
      `${folder} has no ${PLUGIN_MANIFESTS[0]}. Give --codex-plugin the plugin's own folder.`,
    );
  const about = await readDocument(manifest);
  return {
    name: nameFrom(readPlugin(folder).name),
    description: stringOf(dig(about, "description")),
    version: stringOf(dig(about, "version")) || undefined,
    copy: { plugin: folder },
    agents: { codex: { plugins: ["plugin"] } },
    includes: [],
  };
}

/** An error quotes no line, since the file may hold a token. */
export async function readToml(path: string): Promise<JsonObject> {
  const text = await readText(path);
  try {
    // As plain objects, with a date as its text.
    return JSON.parse(JSON.stringify(parse(text)));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new UsageError(
      `${path} is not valid TOML in line ${error.line}. Look for a missing quote or bracket, or a key that is set twice.`,
    );
  }
}

function checkHooks(file: unknown, source: string): JsonObject {
  if (isObject(file) && hooksIn(file).length > 0) return file;
  throw new UsageError(
    `${source} holds no hook. Codex expects { "hooks": { "PreToolUse": [{ "hooks": [{ "type": "command", "command": "…" }] }] } }.`,
  );
}

function subjectOfFile(
  path: string,
  field: "hooks" | "config",
  content: JsonObject,
  warnings: string[],
): SubjectDefinition {
  const folder = dirname(path);
  const project = basename(folder) === ".codex" ? dirname(folder) : folder;
  const scripts = new HookScripts({
    ownFolder: ".codex",
    projectVariables: [GIT_ROOT_VARIABLE, "PWD"],
    variables: { CODEX_HOME: folder },
    project,
    afterCd: folder,
    path: undefined,
    withholds: (file) => PRIVATE.test(file),
  });
  const standIn = `\${${GIT_ROOT_VARIABLE}}`;
  for (const { handler } of hooksIn(content).filter(({ handler }) => handler.command)) {
    handler.command = stringOf(handler.command).replaceAll(GIT_ROOT, () => standIn);
    scripts.relocate(handler);
    // Most cases' projects are no repository.
    handler.command = stringOf(handler.command).replaceAll(standIn, "{{project}}");
  }
  return {
    name: nameFrom(basename(path, extname(path))),
    description: `The Codex ${field === "hooks" ? "hooks" : "configuration"} in ${basename(path)}`,
    agents: { codex: { [field]: content } },
    includes: [],
    copy: scripts.copy,
    projectFiles: scripts.inPlace(),
    warnings: [...warnings, ...scripts.warnings],
  };
}
