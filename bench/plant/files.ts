import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type FileTree, isLink } from "../core/files.ts";
import { UsageError } from "../support/errors.ts";
import { staysInside } from "../support/paths.ts";

/** Writes files under `root`, or under `home` where the name starts with `~/`. */
export function writeTree(files: FileTree, root: string, home = root): void {
  // Links come last, so that no file is written through one.
  const entries = Object.entries(files).sort(([, a], [, b]) => Number(isLink(a)) - Number(isLink(b)));
  for (const [name, content] of entries) {
    const path = placeFile(name, root, home);
    mkdirSync(dirname(path), { recursive: true });
    rmSync(path, { force: true });
    if (isLink(content)) symlinkSync(content.link, path);
    else writeFileSync(path, content, { mode: isScript(content) ? 0o755 : 0o644 });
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
