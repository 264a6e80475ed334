import { basename, posix, relative } from "node:path";
import type { CellPaths } from "../../core/files.ts";
import { sha256 } from "../../support/digest.ts";
import { isWithin } from "../../support/paths.ts";
import type { CellSpec } from "../sandbox.ts";
import { HOST_FOLDER, type Mount } from "./calls.ts";

export const INSIDE: CellPaths = {
  project: "/cell/project",
  home: "/cell/home",
  tmp: "/tmp",
  subject: "/cell/subject",
  harness: "/cell/harness",
};

export const PATH = ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"];

/** Engines leave these writable on a read-only root. What is written there must be scanned too. */
const OTHER_TMP = ["/var/tmp", "/dev/shm"];

export function toolPath(hostPath: string): string {
  return `/tools/${sha256(hostPath).slice(0, 8)}/${basename(hostPath)}`;
}

/** What a cell sees of the host. */
export function mountsOf({ folders, tools, systemFolders = {} }: CellSpec): Mount[] {
  const names = Object.keys(INSIDE) as (keyof CellPaths)[];
  return [
    ...names.map((name) => ({ source: folders[name], target: INSIDE[name], writable: true })),
    ...OTHER_TMP.map((target) => ({ source: folders.tmp, target, writable: true })),
    ...[...new Set(tools)].map((tool) => ({ source: tool, target: toolPath(tool), writable: false })),
    ...Object.entries(systemFolders).map(([target, source]) => ({ source, target, writable: false })),
  ];
}

/**
 * For a container that cells share: what the engine mounts into it, and where the cell's own mounts then come from.
 * `roots` hold what most cells need, so that those can all use one container.
 */
export function throughSharedContainer(
  cell: Mount[],
  roots: Omit<Mount, "target">[],
): { container: Mount[]; cell: Mount[] } {
  const container: Mount[] = [];
  const add = (root: Omit<Mount, "target">) => {
    const mount = { ...root, target: `${HOST_FOLDER}/${container.length}` };
    container.push(mount);
    return mount;
  };
  for (const root of roots) add(root);
  const inner = cell.map((mount) => {
    const root =
      container.find(
        ({ source, writable }) => isWithin(source, mount.source) && (writable || !mount.writable),
      ) ?? add(mount);
    return { ...mount, source: posix.join(root.target, relative(root.source, mount.source)) };
  });
  return { container, cell: inner };
}
