import { mkdtemp, realpath } from "node:fs/promises";
import { basename, join } from "node:path";
import { UsageError } from "../../support/errors.ts";
import { isWithin } from "../../support/paths.ts";
import { runProgram } from "../../support/run-program.ts";
import type { SandboxOptions } from "../sandbox.ts";
import type { Mount } from "./calls.ts";
import type { Engine } from "./engine.ts";
import { canUse, handOver } from "./user.ts";

export type Binder = (mounts: Mount[]) => Promise<string[]>;

/**
 * Words mounts for an engine. Under SELinux a container reads only what is labelled for it, and `z` changes the label
 * on the host for good. So only our own folders get it, and the user's files, such as their npm, are copied into one.
 * So is a tool that only root may read, where another user runs the cell.
 */
export function binderFor(
  { security, user }: Pick<Engine, "security" | "user">,
  { scratch, toolFolder }: Pick<SandboxOptions, "scratch" | "toolFolder">,
): Binder {
  // The cache's folder is the user's choice, so only its entries are ours.
  const isOurs = (path: string) =>
    isWithin(scratch, path) || (toolFolder !== undefined && path.startsWith(`${toolFolder}/`));
  const tools = new Map<string, Promise<string>>();

  async function usable(source: string): Promise<string> {
    if ((!security.selinux || isOurs(source)) && canUse(source, user)) return source;
    const copy = join(await mkdtemp(join(scratch, "copy-")), basename(source));
    await runProgram("cp", ["-RP", await realpath(source), copy]);
    handOver(copy, user);
    return copy;
  }

  async function bindOf({ source, target, writable }: Mount): Promise<string> {
    if (writable || isWithin(scratch, source)) handOver(source, user);
    else tools.set(source, tools.get(source) ?? usable(source));
    const from = (await tools.get(source)) ?? source;
    if (from.includes(":"))
      throw new UsageError(`${from} cannot be mounted, because its path holds a colon. Move it.`);
    // It is the shared label because several containers mount one folder.
    return `${from}:${target}:${writable ? "rw" : "ro"}${isOurs(from) ? ",z" : ""}`;
  }
  return (mounts) => Promise.all(mounts.map(bindOf));
}
