import { basename } from "node:path";
import type { CellPaths } from "../../core/files.ts";
import { sha256 } from "../../support/digest.ts";
import { UsageError } from "../../support/errors.ts";
import type { ProcessSpec } from "../sandbox.ts";

export const INSIDE: CellPaths = {
  project: "/cell/project",
  home: "/cell/home",
  tmp: "/tmp",
  subject: "/cell/subject",
  harness: "/cell/harness",
};

/** Engines leave these writable on a read-only root. What is written there must be scanned too. */
const OTHER_TMP = ["/var/tmp", "/dev/shm"];

export function toolPath(hostPath: string): string {
  return `/tools/${sha256(hostPath).slice(0, 8)}/${basename(hostPath)}`;
}

/** `z` labels a mount for SELinux. It is the shared label because several containers mount one tool. */
export function bindsOf({ folders, tools }: ProcessSpec): string[] {
  const names = Object.keys(INSIDE) as (keyof CellPaths)[];
  return [
    ...names.map((name) => bind(folders[name], INSIDE[name], "rw,z")),
    ...OTHER_TMP.map((path) => bind(folders.tmp, path, "rw,z")),
    ...[...new Set(tools)].map((tool) => bind(tool, toolPath(tool), "ro,z")),
  ];
}

function bind(source: string, target: string, options: string): string {
  if (source.includes(":"))
    throw new UsageError(`${source} cannot be mounted, because its path holds a colon. Move it.`);
  return `${source}:${target}:${options}`;
}
