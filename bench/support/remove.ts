import { rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { execa } from "execa";

/**
 * Removes a folder, even where a sandboxed program took away the permissions inside it. For one that is `usuallySmall`,
 * a promise for each file would cost more than the removal.
 */
export async function removeTree(path: string, { usuallySmall = false } = {}): Promise<void> {
  try {
    await (usuallySmall ? rmSync : rm)(path, { recursive: true, force: true });
  } catch {
    // Neither program follows links that it meets on the way down.
    await execa("chmod", ["-R", "u+rwX", path], { reject: false });
    await execa("rm", ["-rf", path]);
  }
}
