import { rm } from "node:fs/promises";
import { runProgram } from "./run-program.ts";

/** Removes a folder, even where a sandboxed program took away the permissions inside it. */
export async function removeTree(path: string): Promise<void> {
  try {
    await rm(path, { recursive: true, force: true });
  } catch {
    // Neither program follows links that it meets on the way down.
    await runProgram("chmod", ["-R", "u+rwX", path], { reject: false });
    await runProgram("rm", ["-rf", path]);
  }
}
