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
import { isEditorFile, noteInput } from "../support/inputs.ts";
import { isWithin, repositoryOf } from "../support/paths.ts";

/** The folder in a copy that holds what its links led to elsewhere. */
const LINKED = ".linked";

/**
 * Copies a file or a folder, writable and without `.git`, editors' swap files or our own reports, so that it works
 * alike in every sandbox. A link within it stays a link. One that leads out of it brings a script with what that may
 * load, or anything else in the same repository. No other is followed, so that it brings no private file, and `leftOut`
 * is told.
 */
export function copyTree(
  source: string,
  target: string,
  leftOut: (link: string, real: string) => void,
  ancestors: string[] = [],
): void {
  const root = realpathSync(source);
  noteInput(root);
  const repository = repositoryOf(root) ?? root;

  function visit(from: string, to: string): void {
    const stats = lstatSync(from);
    if (stats.isDirectory()) {
      if (from !== root && isReport(from)) return;
      mkdirSync(to, { recursive: true });
      for (const name of readdirSync(from)) {
        if (name !== ".git" && !isEditorFile(name) && !isWithin(join(from, name), target))
          visit(join(from, name), join(to, name));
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
    else if (isSystemFile(real) || (isSystemFile(from) && !isWithin(repository, real)))
      symlinkSync(readlinkSync(from), to);
    else if (isAbove) leftOut(from, real);
    else if (statSync(real).isFile() && isScript(real))
      linkToCopy(real, homeOf(real), [real, ...loadableIn(homeOf(real))], to);
    else if (isWithin(repository, real)) copyTree(real, to, leftOut, [root, ...ancestors]);
    else {
      const files = statSync(real).isDirectory() && !isPrivate(real) ? loadableIn(real) : [];
      if (files.some(isScript)) linkToCopy(real, real, files, to);
      else leftOut(from, real);
    }
  }

  /** A script finds its neighbours from where it really lies, so they stay together and the link leads there. */
  function linkToCopy(real: string, base: string, files: string[], link: string): void {
    const folder = join(target, LINKED, relative(target, link));
    for (const file of files) copyTree(file, join(folder, relative(base, file)), leftOut);
    symlinkSync(relative(dirname(link), join(folder, relative(base, real))), link);
  }

  mkdirSync(dirname(target), { recursive: true });
  visit(root, target);
}

/** The folder that a script may load from: its package's, if it lies in one, as a program in `bin/` does. */
function homeOf(script: string): string {
  const own = dirname(script);
  return (
    [own, dirname(own)].find((folder) => folder !== homedir() && existsSync(join(folder, "package.json"))) ??
    own
  );
}

/** What scripts may load from a folder. From a project's root or a program's own in the home folder, only code and data. */
function loadableIn(folder: string): string[] {
  const holdsMore = existsSync(join(folder, ".git")) || dirname(folder) === homedir();
  const all = neighboursIn(folder, false);
  const reports = [...new Set(all.map(dirname))].filter(isReport);
  return (all.length > 0 ? all : neighboursIn(folder, true)).filter(
    (file) =>
      !reports.some((report) => isWithin(report, file)) &&
      (!holdsMore || isScript(file) || /\.(json|ya?ml|toml)$/.test(file)),
  );
}
