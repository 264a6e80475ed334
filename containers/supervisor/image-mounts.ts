import { existsSync, readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { HOST_FOLDER } from "../../bench/sandbox/container/calls.ts";

const NOT_FROM_IMAGE = ["/proc", "/dev", "/tmp", "/cell", "/tools", HOST_FOLDER];

/**
 * Bubblewrap's options that show the image, with room for mounts at `targets`. No mount point can be made in a
 * read-only folder, so one that lacks a target is put together from its entries. So is an empty one, since bubblewrap
 * reads the whole table of mounts again for each that it adds.
 */
export function imageMounts(targets: string[], folder = "/"): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (NOT_FROM_IMAGE.includes(path)) return [];
    if (entry.isSymbolicLink()) return ["--symlink", readlinkSync(path), path];
    const lacksOne = targets.some((target) => target.startsWith(`${path}/`) && !existsSync(target));
    return lacksOne || isEmptyFolder(path)
      ? ["--dir", path, ...imageMounts(targets, path)]
      : ["--ro-bind", path, path];
  });
}

function isEmptyFolder(path: string): boolean {
  try {
    return readdirSync(path).length === 0;
  } catch {
    return false;
  }
}
