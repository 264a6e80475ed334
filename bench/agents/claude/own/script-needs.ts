import { readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, parse, relative, resolve } from "node:path";
import type { FileTree } from "../../../core/files.ts";
import { isPrivate, SCRIPT } from "../../../manifest/script-files.ts";
import { MB } from "../../../support/limits.ts";
import { isFile } from "../../../support/paths.ts";
import type { HookScripts } from "../../hook-scripts.ts";
import { codeIn } from "./code.ts";
import { namesIn, type Places } from "./places.ts";

const FROM_A_PARENT = /(?<![\w./])\.\.\/[\w./-]+/g;
const FROM_A_ROOT = /(~|\$\{?HOME\}?|\$\{?CLAUDE_PROJECT_DIR\}?)"?\/([\w./-]+)/g;
/** What a hook keeps beside the settings, such as its rules or a marker that switches it off. */
const HOOK_DATA = /^\.claude\/(?!settings|history|projects\/|\.|CLAUDE)/;

/** What the scripts of hooks need besides their own folders. */
export interface ScriptNeeds {
  /** The files that they look for in `.claude`, by their name in a cell. */
  files: FileTree;
  /** The other files that they name. A guard names what it guards too, so these are never copied. */
  unknown: string[];
}

/**
 * Follows what the scripts name. It adds the code that they load from a parent folder to `scripts.copy`, and takes out
 * the scripts that only lie nearby, in a folder that holds more than hooks.
 */
export function followScripts(scripts: HookScripts, places: Places): ScriptNeeds {
  const { copy } = scripts;
  const { project } = places;
  const files: FileTree = {};
  const unknown = new Set<string>();
  const used = new Set(Object.keys(copy).filter((name) => scripts.named.includes(copy[name] ?? "")));
  for (const name of used) {
    const source = copy[name] ?? "";
    const code = codeIn(source);
    for (const [target, file] of loadedFromParents(name, source, code)) copy[target] ??= file;
    for (const [other, file] of Object.entries(copy))
      if (SCRIPT.test(file) && !file.includes("/node_modules/") && isMentioned(file, code)) used.add(other);
    for (const [, root = "", path = ""] of code.matchAll(FROM_A_ROOT)) {
      const isOfProject = root.includes("PROJECT");
      const file = join(isOfProject ? project : homedir(), path);
      if (!isFile(file) || isPrivate(path) || path.startsWith(".claude/hooks/")) continue;
      if (HOOK_DATA.test(join(path)) && !scripts.withholds(file) && statSync(file).size < MB)
        files[isOfProject ? join(path) : join("~", path)] = readFileSync(file);
      else unknown.add(file);
    }
    for (const file of privateNeighbours(dirname(source), code, project)) unknown.add(file);
  }
  for (const [name, file] of Object.entries(copy))
    if (!used.has(name) && onlyLiesNearby(file, scripts.named, places)) delete copy[name];
  return { files, unknown: [...unknown] };
}

/** The scripts that one loads through `../`, each with the name that puts it in the same place beside the copy. */
function loadedFromParents(name: string, source: string, code: string): [name: string, file: string][] {
  return [...code.matchAll(FROM_A_PARENT)].flatMap(([path]) => {
    const file = resolve(dirname(realpathSync(source)), path);
    const ending = ["", ".js", ".ts"].find((each) => isFile(file + each) && SCRIPT.test(file + each));
    if (ending === undefined || isPrivate(file)) return [];
    const target = join(dirname(name), path + ending);
    return target.startsWith("..") ? [] : [[target, file + ending]];
  });
}

/** The private files that a script names in its own folder. In the project's or the home folder, it guards them. */
function privateNeighbours(folder: string, code: string, project: string): string[] {
  if ([project, homedir()].includes(folder)) return [];
  return namesIn(folder)
    .filter((name) => isPrivate(name) && code.includes(`/${name}`))
    .map((name) => join(folder, name));
}

/** Whether a script came along only for lying in, or just below, a folder that holds more than hooks. */
function onlyLiesNearby(file: string, named: string[], { project, config }: Places): boolean {
  const shared = [project, config, join(project, ".claude")];
  const isInShared = shared.some((folder) => {
    const parts = relative(folder, file).split("/");
    return parts.length <= 2 && !["..", "hooks", ".claude"].includes(parts[0] ?? "");
  });
  const isInOwnFolder = !shared.includes(dirname(file)) && named.map(dirname).includes(dirname(file));
  return SCRIPT.test(file) && isInShared && !isInOwnFolder;
}

/** A module is named without its ending, and a folder's own module by the folder. */
function isMentioned(file: string, code: string): boolean {
  const { name, dir } = parse(file);
  return code.includes(["index", "__init__"].includes(name) ? basename(dir) : name);
}
