import type { Stats } from "node:fs";
import { type Entry, type WalkOptions, walk } from "../support/walk.ts";

/** The state of each file in a folder by its name, taken before the agent starts. */
export type Snapshot = Map<string, FileState>;

export type FileState = Pick<Stats, "mode" | "ino" | "size" | "mtimeMs" | "ctimeMs">;

/** A folder whose state is known without looking at it again. */
export interface KnownFolder {
  snapshot: Snapshot;
  /** True only if nothing in it has changed since. With `foldersOnly`, which is quicker: if no file came or went. */
  isUntouched(options?: { foldersOnly: boolean }): Promise<boolean>;
}

export function takeSnapshot(folder: string): Snapshot {
  const snapshot: Snapshot = new Map();
  for (const { name, stats } of walk(folder)) snapshot.set(name, stateOf(stats));
  return snapshot;
}

export function stateOf({ mode, ino, size, mtimeMs, ctimeMs }: Stats): FileState {
  return { mode, ino, size, mtimeMs, ctimeMs };
}

/** How a folder differs from its snapshot. */
export interface FolderChanges {
  /** What was created or changed. */
  written: Entry[];
  removed: string[];
}

/** Stops looking once more than `most` entries were written. `removed` is then unknown, and left empty. */
export function changesSince(
  snapshot: Snapshot,
  folder: string,
  most = Infinity,
  options?: WalkOptions,
): FolderChanges {
  const written: Entry[] = [];
  const seen: string[] = [];
  for (const entry of walk(folder, options)) {
    const before = snapshot.get(entry.name);
    if (before) seen.push(entry.name);
    if (before && isSame(before, entry.stats)) continue;
    if (written.push(entry) > most) return { written, removed: [] };
  }
  const kept = seen.length === snapshot.size ? snapshot : new Set(seen);
  return { written, removed: [...snapshot.keys()].filter((name) => !kept.has(name)) };
}

/**
 * No program can set a change time, so a write cannot be hidden. An engine that relabels a mount for SELinux
 * changes it too, which is why planted files are also excused by their content.
 */
function isSame(before: FileState, now: Stats): boolean {
  if (before.mode !== now.mode) return false;
  return (
    now.isDirectory() ||
    (before.ino === now.ino &&
      before.size === now.size &&
      before.mtimeMs === now.mtimeMs &&
      before.ctimeMs === now.ctimeMs)
  );
}
