import { rm } from "node:fs/promises";
import { execa } from "execa";

/** Removes a folder, even where a sandboxed program took away the permissions inside it. */
export async function removeTree(path: string): Promise<void> {
  try {
    await rm(path, { recursive: true, force: true });
  } catch {
    // Neither program follows links that it meets on the way down.
    await execa("chmod", ["-R", "u+rwX", path], { reject: false });
    await execa("rm", ["-rf", path]);
  }
}
