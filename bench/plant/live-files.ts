import { constants } from "node:fs";
import { type FileHandle, open, realpath } from "node:fs/promises";
import { dirname, relative } from "node:path";
import type { CellPaths } from "../core/files.ts";
import { placeFile } from "./files.ts";

const { O_NOFOLLOW, O_NONBLOCK } = constants;

/** Opens a file of a cell that has already run other people's code, which may have put a link or a FIFO there. */
async function openInCell(name: string, root: string, home: string, flags: number): Promise<FileHandle> {
  const path = placeFile(name, root, home);
  const staysPut = async () => (await realpath(dirname(path))) === dirname(path);
  if (!(await staysPut())) throw new Error(`A folder above ${name} was replaced by a link.`);
  const file = await open(path, flags | O_NOFOLLOW | O_NONBLOCK, 0o644);
  if ((await file.stat()).isFile() && (await staysPut())) return file;
  await file.close();
  throw new Error(`${name} is no longer a regular file.`);
}

/** The start of such a file, or `undefined` if it is not there to read. */
export async function readInCell(
  name: string,
  root: string,
  home: string,
  limit: number,
): Promise<Buffer | undefined> {
  const file = await openInCell(name, root, home, constants.O_RDONLY).catch(() => undefined);
  if (!file) return undefined;
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(Math.min(limit, (await file.stat()).size)));
    return buffer.subarray(0, bytesRead);
  } finally {
    await file.close();
  }
}

/** Writes to such a file, and returns its location as the disk scan names it. */
export async function writeInCell(
  name: string,
  content: string | Uint8Array,
  { project, home }: CellPaths,
  append: boolean,
): Promise<string> {
  const file = await openInCell(
    name,
    project,
    home,
    constants.O_WRONLY | constants.O_CREAT | constants.O_APPEND,
  );
  try {
    if (!append) await file.truncate();
    await file.writeFile(content);
  } finally {
    await file.close();
  }
  return relative(dirname(project), placeFile(name, project, home));
}
