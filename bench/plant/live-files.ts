import {
  closeSync,
  constants,
  fchownSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, relative } from "node:path";
import type { CellPaths } from "../core/files.ts";
import { placeFile } from "./files.ts";

const { O_APPEND, O_CREAT, O_NOFOLLOW, O_NONBLOCK, O_RDONLY, O_WRONLY } = constants;

/** Opens a file of a cell that has already run other people's code, which may have put a link or a FIFO there. */
function openInCell(name: string, root: string, home: string, flags: number): number {
  const path = placeFile(name, root, home);
  const staysPut = () => realpathSync.native(dirname(path)) === dirname(path);
  if (!staysPut()) throw new Error(`A folder above ${name} was replaced by a link.`);
  const file = openSync(path, flags | O_NOFOLLOW | O_NONBLOCK, 0o644);
  if (fstatSync(file).isFile() && staysPut()) return file;
  closeSync(file);
  throw new Error(`${name} is no longer a regular file.`);
}

/** The start of such a file, or `undefined` if it is not there to read. */
export function readInCell(name: string, root: string, home: string, limit: number): Buffer | undefined {
  let file: number;
  try {
    file = openInCell(name, root, home, O_RDONLY);
  } catch {
    return undefined;
  }
  try {
    const buffer = Buffer.alloc(Math.min(limit, fstatSync(file).size));
    return buffer.subarray(0, readSync(file, buffer));
  } finally {
    closeSync(file);
  }
}

/** Writes to such a file, and returns its location as the disk scan names it. */
export function writeInCell(
  name: string,
  content: string | Uint8Array,
  { project, home }: CellPaths,
  append: boolean,
): string {
  const file = openInCell(name, project, home, O_WRONLY | O_CREAT | O_APPEND);
  try {
    const { uid, gid } = statSync(project);
    // Where root runs leak-bench, the cell has another user.
    if (fstatSync(file).uid !== uid) fchownSync(file, uid, gid);
    if (!append) ftruncateSync(file);
    writeFileSync(file, content);
  } finally {
    closeSync(file);
  }
  return relative(dirname(project), placeFile(name, project, home));
}
