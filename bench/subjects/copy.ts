import {
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative } from "node:path";
import { isPrivate, isScript, isSystemFile, neighboursIn } from "../manifest/script-files.ts";
import { isReport } from "../results/store.ts";
import { isWithin } from "../support/paths.ts";

/** The folder in a copy that holds what its links led to elsewhere. */
const LINKED = ".linked";

/**
 * Copies a file or a folder, writable and without `.git` or our own reports, so that it works alike in every sandbox.
 * A link within it stays a link, and one that leads elsewhere in the same repository becomes a copy. From anywhere
 * else only scripts are brought, so that a link brings no private file. `leftOut` is told of the others.
 */
export function copyTree(
  source: string,
  target: string,
  leftOut: (link: string, real: string) => void,
  ancestors: string[] = [],
): void {
  const root = realpathSync(source);
  const repository = repositoryOf(root) ?? root;

  function visit(from: string, to: string): void {
    const stats = lstatSync(from);
    if (stats.isDirectory()) {
      if (from !== root && isReport(from)) return;
      mkdirSync(to, { recursive: true });
      for (const name of readdirSync(from)) {
        if (name !== ".git" && !isWithin(join(from, name), target)) visit(join(from, name), join(to, name));
      }
      return;
    }
    if (lstatSync(to, { throwIfNoEntry: false })) rmSync(to);
    if (stats.isFile()) {
      copyFileSync(from, to, constants.COPYFILE_FICLONE);
      if ((stats.mode & 0o200) === 0) chmodSync(to, stats.mode | 0o200);
    } else if (stats.isSymbolicLink()) copyLink(from, to);
  }

  function copyLink(from: string, to: string): void {
    const real = existsSync(from) ? realpathSync(from) : "";
    const isAbove = [root, ...ancestors].some((each) => isWithin(real, each));
    if (!real) symlinkSync(readlinkSync(from), to);
    else if (isWithin(root, real)) symlinkSync(relative(dirname(from), real) || ".", to);
    else if (isWithin(repository, real) && !isAbove) copyTree(real, to, leftOut, [root, ...ancestors]);
    else if (isSystemFile(real) || isSystemFile(from)) symlinkSync(readlinkSync(from), to);
    else {
      const files = isAbove ? [] : scriptsAt(real);
      if (files.length === 0) leftOut(from, real);
      else linkToCopy(real, files, to);
    }
  }

  /** A script finds its neighbours from where it really lies, so they stay together and the link leads there. */
  function linkToCopy(real: string, files: string[], link: string): void {
    const folder = join(target, LINKED, relative(target, link));
    const base = statSync(real).isDirectory() ? real : dirname(real);
    for (const file of files) copyTree(file, join(folder, relative(base, file)), leftOut);
    symlinkSync(relative(dirname(link), join(folder, relative(base, real))), link);
  }

  mkdirSync(dirname(target), { recursive: true });
  visit(root, target);
}

/** A script, or a folder that holds some, with what they may load. Empty for anything else. */
function scriptsAt(path: string): string[] {
  if (!statSync(path).isDirectory())
    return isScript(path) ? [path, ...neighboursIn(dirname(path), isProject(dirname(path)))] : [];
  const files = isPrivate(path) ? [] : neighboursIn(path, false);
  return files.some(isScript) ? files : [];
}

/** Whether a folder is a project's root or a program's own in the home folder, and so holds more than scripts. */
function isProject(folder: string): boolean {
  return existsSync(join(folder, ".git")) || dirname(folder) === homedir();
}

function repositoryOf(path: string): string | undefined {
  if (existsSync(join(path, ".git"))) return path;
  return dirname(path) === path ? undefined : repositoryOf(dirname(path));
}
