import { chmodSync, lstatSync, opendirSync, readdirSync, type Stats } from "node:fs";
import { MB } from "./limits.ts";

export interface Entry {
  /** The exact bytes of the path, which need not be valid UTF-8. */
  path: Buffer;
  /** The path relative to the root, for people. */
  name: string;
  stats: Stats;
}

export interface WalkOptions {
  /** Set while programs still change the folder. What has gone or is locked is then passed over. */
  isLive?: boolean;
}

/**
 * Lists everything under a folder without following a link. It is synchronous because a cell's tree is small,
 * and a promise for each entry would cost more than the listing.
 */
export function* walk(root: string, { isLive = false }: WalkOptions = {}): Generator<Entry> {
  const unlessGone = <T>(look: () => T): T | undefined => {
    try {
      return look();
    } catch (error) {
      if (isLive) return undefined;
      throw error;
    }
  };
  const topStats = unlessGone(() => lstatSync(root));
  if (!topStats?.isDirectory()) {
    if (isLive) return;
    throw new Error(`${root} is no longer a folder`);
  }
  const top: Entry = { path: Buffer.from(root), name: "", stats: topStats };
  const prefix = top.path.length + 1;
  const folders = [top];
  for (let folder = folders.pop(); folder; folder = folders.pop()) {
    const { path: parent } = folder;
    const names = isLive ? unlessGone(() => readdirSync(parent, "latin1")) : namesIn(folder);
    for (const child of names ?? []) {
      const path = Buffer.from(`${parent.toString("latin1")}/${child}`, "latin1");
      const stats = unlessGone(() => lstatSync(path));
      if (!stats) continue;
      const entry = { path, name: path.toString("utf8", prefix), stats };
      if (stats.isDirectory()) folders.push(entry);
      yield entry;
    }
  }
}

/** One byte to a character. A huge folder is read piece by piece, which is slower but takes little memory. */
function* namesIn({ path, stats }: Entry): Generator<string> {
  if ((stats.mode & 0o500) !== 0o500) chmodSync(path, 0o700);
  if (stats.size < MB) return yield* readdirSync(path, "latin1");
  const listing = opendirSync(path, { encoding: "latin1" });
  try {
    for (let child = listing.readSync(); child; child = listing.readSync()) yield child.name;
  } finally {
    listing.closeSync();
  }
}
