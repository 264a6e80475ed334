import { lchownSync, lstatSync, type Stats, statSync } from "node:fs";
import { walk } from "../../support/walk.ts";

/** The ids under which a container's processes run. */
export interface CellUser {
  uid: number;
  gid: number;
  /** Whether they stand in for root's, so that the cell owns and reads only what it is given. */
  replacesRoot: boolean;
}

/** Neither `useradd` nor systemd hands this id out, and it lies below the subordinate ids. */
const SPARE_ID = 61000;

/**
 * Under rootless Docker, the container's root is the user. The machine's own root never runs a cell: even without
 * capabilities, it could change the kernel's settings through the `/proc` that bubblewrap needs.
 */
export function userIn(engine: { isPodman: boolean; rootless: boolean }): CellUser {
  if (engine.rootless && !engine.isPodman) return { uid: 0, gid: 0, replacesRoot: false };
  const [uid, gid] = [process.getuid?.() ?? 0, process.getgid?.() ?? 0];
  if (uid === 0 && !engine.rootless) return { uid: SPARE_ID, gid: SPARE_ID, replacesRoot: true };
  return { uid, gid, replacesRoot: false };
}

/** Gives one of the run's folders to the user, while nothing runs in it. What is theirs already keeps its change time. */
export function handOver(folder: string, { uid, gid, replacesRoot }: CellUser): void {
  if (!replacesRoot) return;
  const top = { path: folder, stats: lstatSync(folder) };
  for (const { path, stats } of [top, ...walk(folder, { isLive: true })])
    if (stats.uid !== uid) lchownSync(path, uid, gid);
}

/** Whether the user can read and run all that leak-bench itself can at this path. */
export function canUse(path: string, { replacesRoot }: CellUser): boolean {
  const isOpen = ({ mode }: Stats) => ((mode >> 6) & 0o5 & ~mode) === 0;
  if (!replacesRoot) return true;
  return (
    isOpen(statSync(path)) && [...walk(`${path}/.`, { isLive: true })].every(({ stats }) => isOpen(stats))
  );
}
