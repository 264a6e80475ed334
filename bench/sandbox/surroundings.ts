import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { UsageError } from "../support/errors.ts";

/** An agent reads git state and instructions from parent folders, which would put them into every cell. */
export function checkSurroundings(path: string, instructionFiles: readonly string[]): void {
  for (let folder = dirname(path); ; folder = dirname(folder)) {
    const found = [".git", ...instructionFiles].find((name) => existsSync(join(folder, name)));
    if (found) {
      throw new UsageError(
        `The temporary folder lies under ${join(folder, found)}, which the agent would read. Set TMPDIR to a folder outside any project.`,
      );
    }
    if (folder === dirname(folder)) return;
  }
}
