import type { Stats } from "node:fs";
import type { CellPaths } from "../core/files.ts";
import { LIMITS } from "../support/limits.ts";
import { type Entry, walk } from "./walk.ts";

export interface CellEntry extends Entry {
  folder: keyof CellPaths;
  /** Such as `home/.bashrc`. */
  location: string;
}

/** The state of each file by its location, taken before the agent starts. */
export type Snapshot = Map<string, string>;

export function takeSnapshot(folders: CellPaths): Snapshot {
  const snapshot: Snapshot = new Map();
  for (const { location, stats } of entriesOf(folders)) snapshot.set(location, stateOf(stats));
  return snapshot;
}

/** Everything that was created or changed since the snapshot. Throws when there is too much of it. */
export function* changedSince(snapshot: Snapshot, folders: CellPaths): Generator<CellEntry> {
  let count = 0;
  for (const entry of entriesOf(folders)) {
    if (snapshot.get(entry.location) === stateOf(entry.stats)) continue;
    if (++count > LIMITS.files) throw new Error(`more than ${LIMITS.files} files were written`);
    yield entry;
  }
}

function* entriesOf(folders: CellPaths): Generator<CellEntry> {
  for (const folder of ["home", "project", "tmp", "subject", "harness"] as const) {
    for (const entry of walk(folders[folder]))
      yield { ...entry, folder, location: `${folder}/${entry.name}` };
  }
}

/**
 * No program can set a change time, so a write cannot be hidden. An engine that relabels a mount for SELinux
 * changes it too, which is why planted files are also excused by their content.
 */
function stateOf(stats: Stats): string {
  return stats.isDirectory() ? "folder" : `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}
