import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

/** Writes a file that only the user can read. A reader sees the old content or the new, never a part. */
export async function writeAtomic(
  path: string,
  content: string | Buffer | AsyncIterable<string>,
): Promise<void> {
  const draft = `${path}.${randomUUID().slice(0, 8)}.tmp`;
  await makeFolder(dirname(path), 0o700);
  try {
    await writeFile(draft, content, { mode: 0o600 });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

export function writeJson(path: string, value: unknown): Promise<void> {
  return writeAtomic(path, `${JSON.stringify(value, null, 2)}\n`);
}

/**
 * Makes a folder and those above it, and returns whether it is new. Node's own recursive `mkdir` never returns where
 * the parent exists and the system still says that it does not, as under `/proc`.
 */
export async function makeFolder(path: string, mode?: number): Promise<boolean> {
  if (!existsSync(dirname(path))) await makeFolder(dirname(path), mode);
  try {
    await mkdir(path, { mode });
    return true;
  } catch (error) {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return false;
    throw error;
  }
}
