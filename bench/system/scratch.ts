import { lstat, mkdtemp, readdir, realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf, UsageError } from "../support/errors.ts";
import { removeTree } from "../support/remove.ts";
import { currentOwner, isAbandoned, isOurs, NAME_PREFIX } from "./owner.ts";
import { familyOf, killAll, listProcesses } from "./processes.ts";

/** In the host sandbox, this variable holds the cell's home, and so marks every process of the cell. */
export const CELL_MARK = "WORK_CELL_HOME";

const NAME = new RegExp(String.raw`^${NAME_PREFIX}-(\w+_\d+_\w+)-\w{6}$`);

export interface Scratch extends AsyncDisposable {
  path: string;
}

/** A private temporary folder whose name says which process owns it. */
export async function createScratch(): Promise<Scratch> {
  try {
    const path = await mkdtemp(join(await realpath(tmpdir()), `${NAME_PREFIX}-${currentOwner()}-`));
    return { path, [Symbol.asyncDispose]: () => removeTree(path) };
  } catch (error) {
    throw new UsageError(
      `No temporary folder can be made: ${messageOf(error)}. Set TMPDIR to a writable one.`,
    );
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
