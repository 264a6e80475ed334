import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, normalize, resolve } from "node:path";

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

export function isFile(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}
