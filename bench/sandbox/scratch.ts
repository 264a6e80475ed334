import { existsSync } from "node:fs";
import { lstat, mkdtemp, readdir, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { messageOf, UsageError } from "../support/errors.ts";
import { removeTree } from "../support/remove.ts";
import { currentOwner, isAbandoned, isOurs } from "./owner.ts";
import { familyOf, killAll, listProcesses } from "./processes.ts";

/** In the host sandbox, this variable holds the cell's home, and so marks every process of the cell. */
export const CELL_MARK = "LEAK_BENCH_CELL";

const NAME = /^leak-bench-(\w+_\d+_\w+)-\w{6}$/;

export interface Scratch extends AsyncDisposable {
  path: string;
}

/** A private temporary folder whose name says which process owns it. */
export async function createScratch(): Promise<Scratch> {
  try {
    const path = await mkdtemp(join(await realpath(tmpdir()), `leak-bench-${currentOwner()}-`));
    return { path, [Symbol.asyncDispose]: () => removeTree(path) };
  } catch (error) {
    throw new UsageError(
      `No temporary folder can be made: ${messageOf(error)}. Set TMPDIR to a writable one.`,
    );
  }
}

/** An agent reads git state and instructions from parent folders, which would put them into every cell. */
export function checkSurroundings(path: string): void {
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    const found = [".git", "CLAUDE.md", "AGENTS.md", ".claude/CLAUDE.md"].find((name) =>
      existsSync(join(folder, name)),
    );
    if (found) {
      throw new UsageError(
        `The temporary folder lies under ${join(folder, found)}, which the agent would read. Set TMPDIR to a folder outside any project.`,
      );
    }
    if (folder === dirname(folder)) return;
  }
}

/** Whether another run of this user's is going on. */
export async function othersAreRunning(): Promise<boolean> {
  const owners = (await readdir(tmpdir()).catch(() => [])).flatMap((name) => NAME.exec(name)?.[1] ?? []);
  return owners.some((owner) => owner !== currentOwner() && isOurs(owner) && !isAbandoned(owner));
}

/** Ends the processes and removes the folders of this user's runs that were killed. Returns the folders. */
export async function reapScratch(): Promise<string[]> {
  const root = await realpath(tmpdir()).catch(() => tmpdir());
  const reaped: string[] = [];
  for (const name of await readdir(root).catch(() => [])) {
    if (!isAbandoned(NAME.exec(name)?.[1] ?? "")) continue;
    const path = join(root, name);
    const stats = await lstat(path).catch(() => undefined);
    if (!stats?.isDirectory() || stats.uid !== process.getuid?.()) continue;
    await killAll(() => familyOf((each) => each.environment().includes(`${CELL_MARK}=${path}/`)));
    // The engine's own helpers may descend from its service, and serve other runs, so they are left alone.
    await killAll(() => listProcesses().filter((each) => each.commandLine().includes(` unix://${path}/`)));
    await removeTree(path).catch(() => undefined);
    reaped.push(path);
  }
  return reaped;
}
