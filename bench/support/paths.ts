import { existsSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, normalize, resolve } from "node:path";

export function staysInside(path: string): boolean {
  return path !== "" && !isAbsolute(path) && !path.includes("\0") && normalize(path).split("/")[0] !== "..";
}

/** Where a path on the host lies in the subject's folder: at the same path, or else under its last name. */
export function nameInSubject(path: string): string {
  return staysInside(path) ? path : basename(resolve("/subject", path));
}

/** Whether two paths lead to one existing file or folder, through links or not. */
export function isSamePlace(a: string, b: string): boolean {
  return existsSync(a) && existsSync(b) && realpathSync(a) === realpathSync(b);
}

/** Whether a full path is a folder's own, or lies under it. */
export function isWithin(folder: string, path: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

/** A folder and all above it. */
export function foldersFrom(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...foldersFrom(dirname(folder))];
}

/** A path with the user's home folder in the place of a leading `~/`. */
export function withHome(path: string): string {
  return path.startsWith("~/") ? homedir() + path.slice(1) : path;
}

/** The names in a folder, in order. One that cannot be listed has none. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

export function isFile(path: string): boolean {
  return statsOf(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statsOf(path)?.isDirectory() ?? false;
}

export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The root of the repository that a path lies in. */
export function repositoryOf(path: string): string | undefined {
  return foldersFrom(path).find((folder) => existsSync(join(folder, ".git")));
}
