import { unlinkSync } from "node:fs";
import { rm, rmdir } from "node:fs/promises";
import { runProgram } from "./run-program.ts";
import { walk } from "./walk.ts";

/** Up to this many entries are listed at once, which costs a cell less than `rm` does. */
const FEW = 200;

/** Removes a folder, even where a sandboxed program took away the permissions inside it. */
export async function removeTree(path: string): Promise<void> {
  if (await removeSmall(path)) return;
  try {
    await rm(path, { recursive: true, force: true });
  } catch {
    // Neither program follows links that it meets on the way down.
    await runProgram("chmod", ["-R", "u+rwX", path], { reject: false });
    await runProgram("rm", ["-rf", path]);
  }
}

/** Returns whether the folder is gone. */
async function removeSmall(root: string): Promise<boolean> {
  try {
    const entries = [];
    for (const entry of walk(root)) if (entries.push(entry) > FEW) return false;
    for (const { path, stats } of entries.reverse()) {
      // Removing a folder can wait for the disk, and the running agents wait for this thread.
      if (stats.isDirectory()) await rmdir(path);
      else unlinkSync(path);
    }
    await rmdir(root);
    return true;
  } catch {
    return false;
  }
}
