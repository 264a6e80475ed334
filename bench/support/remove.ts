import { rmSync } from "node:fs";
import { execa } from "execa";

/**
 * Removes a folder, even where a sandboxed program took away the permissions inside it. Most are small, and a promise
 * for each of their files would cost more than the removal.
 */
export async function removeTree(path: string): Promise<void> {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // Neither program follows links that it meets on the way down.
    await execa("chmod", ["-R", "u+rwX", path], { reject: false });
    await execa("rm", ["-rf", path]);
  }
}
