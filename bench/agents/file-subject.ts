import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative } from "node:path";
import type { FileTree } from "../core/files.ts";
import type { SubjectDefinition } from "../core/subject.ts";
import { neighboursIn, SCRIPT } from "../manifest/script-files.ts";
import { MB } from "../support/limits.ts";
import { isFile, isSamePlace } from "../support/paths.ts";
import { copyName, type HookPlace, HookScripts, inUsualPlace } from "./hook-scripts.ts";
import { nameFrom } from "./subject-name.ts";

/** Agents keep copies of the shell's variables in these. */
const SESSION_FILE = /\/(shell[-_]snapshots|session-env)\//;

/** For the hooks in a file of an agent. Its project is the folder that it lies in, or the one above the agent's own. */
export function scriptsFor(path: string, place: Omit<HookPlace, "project">): HookScripts {
  const folder = dirname(path);
  const project = basename(folder) === place.ownFolder ? dirname(folder) : folder;
  return new HookScripts({ ...place, project, afterCd: folder });
}

/** Such a file as a subject, once its hooks are relocated. Their scripts are copied along with what those may load. */
export function subjectOfFile(path: string, agents: SubjectDefinition["agents"], scripts: HookScripts) {
  const copy = copiesFor(scripts);
  const { project, ownFolder } = scripts.place;
  const projectFiles: FileTree = {};
  for (const { name, source } of inUsualPlace(Object.values(copy), project, ownFolder)) {
    if (statSync(source).size >= MB) continue;
    const bytes = readFileSync(source);
    projectFiles[name] = bytes.toString("latin1", 0, 2) === "#!" ? bytes.toString() : bytes;
  }
  const [name, description] = [nameFrom(basename(path, extname(path))), `The settings in ${basename(path)}`];
  return { name, description, agents, includes: [], copy, projectFiles };
}

function copiesFor({ named, place: { project, ownFolder, withholds } }: HookScripts): Record<string, string> {
  const copy: Record<string, string> = {};
  const visited = new Set<string>();
  const add = (at: string, source: string) => {
    const isTaken = at !== source && isFile(at);
    if (!isTaken && !SESSION_FILE.test(source) && !withholds?.(source)) copy[copyName(at, project)] = source;
  };
  for (const { file, isOnPath } of named) {
    copy[copyName(file, project)] = file;
    if (isOnPath) continue;
    const [beside, real] = [dirname(file), dirname(realpathSync(file))];
    // A script that is a link, as among dotfiles, loads its modules from where it really lies.
    if (!isSamePlace(beside, real) && SCRIPT.test(file))
      for (const source of neighboursIn(real, true)) add(join(beside, relative(real, source)), source);
    const isShared = beside === project || basename(beside) === ownFolder;
    if (!visited.has(beside)) for (const source of neighboursIn(beside, isShared)) add(source, source);
    visited.add(beside);
  }
  return copy;
}
