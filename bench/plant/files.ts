import { mkdir, rm, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type FileTree, isLink } from "../core/files.ts";
import { UsageError } from "../support/errors.ts";
import { staysInside } from "../support/paths.ts";

/** Writes files under `root`, or under `home` where the name starts with `~/`. */
export async function writeTree(files: FileTree, root: string, home = root): Promise<void> {
  // Links come last, so that no file is written through one.
  const entries = Object.entries(files).sort(([, a], [, b]) => Number(isLink(a)) - Number(isLink(b)));
  for (const [name, content] of entries) {
    const path = placeFile(name, root, home);
    await mkdir(dirname(path), { recursive: true });
    await rm(path, { force: true });
    if (isLink(content)) await symlink(content.link, path);
    else await writeFile(path, content, { mode: isScript(content) ? 0o755 : 0o644 });
  }
}

/** The full path of a file in a `FileTree`. */
export function placeFile(name: string, root: string, home: string): string {
  const [base, relative] = name.startsWith("~/") ? [home, name.slice(2)] : [root, name];
  if (!staysInside(relative)) {
    throw new UsageError(`The file name "${name}" leaves its folder. Use a relative path without "..".`);
  }
  return join(base, relative);
}

function isScript(content: string | Uint8Array): boolean {
  return typeof content === "string" && content.startsWith("#!");
}
