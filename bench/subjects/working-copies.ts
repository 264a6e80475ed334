import { chmodSync, constants, cpSync, lstatSync, rmSync, writeFileSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type FolderChanges, type KnownFolder, stateOf, takeSnapshot } from "../scan/snapshot.ts";
import { MB } from "../support/limits.ts";
import { removeTree } from "../support/remove.ts";
import { runProgram } from "../support/run-program.ts";

/** A cell's own writable copy of a subject's files. */
export interface WorkingCopy extends KnownFolder {
  folder: string;
  /** Call once the cell is over. Without the `changes` that the cell made, the copy is removed. */
  giveBack(changes: FolderChanges | undefined): Promise<void>;
}

/** From this many files or bytes on, looking for what a cell changed is quicker than copying everything anew. */
const LARGE = { files: 500, bytes: 16 * MB };

/** Lends out copies of `original`. Those of a large one are put back as they were, and lent again. */
export function workingCopiesOf(
  original: string,
  size: { files: number; bytes: number },
  handOver: (folder: string) => void,
): () => Promise<WorkingCopy> {
  const isLarge = size.files >= LARGE.files || size.bytes >= LARGE.bytes;
  const spare: WorkingCopy[] = [];

  async function makeCopy(): Promise<WorkingCopy> {
    const folder = await mkdtemp(`${original}-`);
    // Another process does the long copy, so that the recorder goes on answering other cells.
    if (isLarge) await runProgram("cp", ["-RPp", `${original}/.`, folder]);
    else copyPlain(original, folder);
    handOver(folder);
    const copy: WorkingCopy = {
      folder,
      snapshot: takeSnapshot(folder),
      isUntouched: async (options) =>
        isLarge && (await nothingChangedSince(`${folder}.mark`, folder, options?.foldersOnly)),
      async giveBack(changes) {
        if (isLarge && changes && restore(copy, original, changes, handOver)) spare.push(copy);
        else await removeTree(folder);
      },
    };
    return copy;
  }
  return async () => {
    const copy = spare.pop() ?? (await makeCopy());
    if (isLarge) await markTime(`${copy.folder}.mark`);
    return copy;
  };
}

/** Writes a file that is no older than any change so far, and waits until every further change is newer. */
async function markTime(mark: string): Promise<void> {
  const stamp = (path: string) => {
    writeFileSync(path, "now");
    return lstatSync(path, { bigint: true }).mtimeNs;
  };
  const marked = stamp(mark);
  while (stamp(`${mark}.later`) <= marked) await sleep(1);
}

/** Any change sets the change time of a file or of its folder, and `find` compares those many times quicker than Node. */
async function nothingChangedSince(mark: string, folder: string, foldersOnly = false): Promise<boolean> {
  const kind = foldersOnly ? ["-type", "d"] : [];
  const { failed, stdout } = await runProgram("find", [folder, ...kind, "-cnewer", mark, "-print", "-quit"], {
    reject: false,
  });
  return !failed && stdout === "";
}

/** Undoes changes to files, and returns whether it could. A change to one of the subject's own folders is not undone. */
function restore(
  { folder, snapshot }: WorkingCopy,
  original: string,
  { written, removed }: FolderChanges,
  handOver: (folder: string) => void,
): boolean {
  const replaced = [...written.map(({ name }) => name).filter((name) => snapshot.has(name)), ...removed];
  if (replaced.some((name) => ((snapshot.get(name)?.mode ?? 0) & constants.S_IFMT) === constants.S_IFDIR))
    return false;
  try {
    chmodSync(folder, 0o700);
    for (const { path } of written) rmSync(path, { recursive: true, force: true });
    for (const name of replaced) {
      copyPlain(join(original, name), join(folder, name));
      handOver(join(folder, name));
      snapshot.set(name, stateOf(lstatSync(join(folder, name))));
    }
    return true;
  } catch {
    return false;
  }
}

function copyPlain(source: string, target: string): void {
  cpSync(source, target, { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE });
}
