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
  symlinkSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { isReport } from "../results/store.ts";

/**
 * Copies a file or a folder, writable and without `.git` or our own reports. A link within it stays a link. One that leads
 * elsewhere in the same repository becomes a copy. Any other is not followed, so that it brings no private file.
 */
export function copyTree(source: string, target: string, ancestors: string[] = []): void {
  const root = realpathSync(source);
  const repository = repositoryOf(root) ?? root;
  const within = (folder: string, path: string) => `${path}/`.startsWith(`${folder}/`);

  function visit(from: string, to: string): void {
    const stats = lstatSync(from);
    if (stats.isDirectory()) {
      if (from !== root && isReport(from)) return;
      mkdirSync(to, { recursive: true });
      for (const name of readdirSync(from)) {
        if (name !== ".git" && !within(join(from, name), target)) visit(join(from, name), join(to, name));
      }
      return;
    }
    rmSync(to, { force: true });
    if (stats.isFile()) {
      copyFileSync(from, to, constants.COPYFILE_FICLONE);
      if ((stats.mode & 0o200) === 0) chmodSync(to, stats.mode | 0o200);
    } else if (stats.isSymbolicLink()) {
      const real = existsSync(from) ? realpathSync(from) : "";
      if (real && within(root, real)) symlinkSync(relative(dirname(from), real) || ".", to);
      else if (real && within(repository, real) && ![root, ...ancestors].some((each) => within(real, each)))
        copyTree(real, to, [root, ...ancestors]);
      else symlinkSync(readlinkSync(from), to);
    }
  }
  mkdirSync(dirname(target), { recursive: true });
  visit(root, target);
}

function repositoryOf(path: string): string | undefined {
  if (existsSync(join(path, ".git"))) return path;
  return dirname(path) === path ? undefined : repositoryOf(dirname(path));
}
