import { chmodSync, type Dir, lstatSync, opendirSync, type Stats } from "node:fs";
import { codeOf } from "../support/errors.ts";

export interface Entry {
  /** The exact bytes of the path, which need not be valid UTF-8. */
  path: Buffer;
  /** The path relative to the root, for people. */
  name: string;
  stats: Stats;
}

/**
 * Lists everything under a folder without following a link. It is synchronous because a cell's tree is small,
 * and a promise for each entry would cost more than the listing.
 */
export function* walk(root: string): Generator<Entry> {
  const folders = [Buffer.from(root)];
  const prefix = Buffer.byteLength(root) + 1;
  if (!lstatSync(root).isDirectory()) throw new Error(`${root} is no longer a folder`);
  for (let folder = folders.pop(); folder; folder = folders.pop()) {
    const listing = open(folder);
    try {
      for (let child = listing.readSync(); child; child = listing.readSync()) {
        const path = Buffer.concat([folder, Buffer.from(`/${child.name}`, "latin1")]);
        const stats = lstatSync(path);
        if (stats.isDirectory()) folders.push(path);
        yield { path, name: path.toString("utf8", prefix), stats };
      }
    } finally {
      listing.closeSync();
    }
  }
}

function open(folder: Buffer): Dir {
  try {
    return opendirSync(folder, { encoding: "latin1" });
  } catch (error) {
    if (codeOf(error) !== "EACCES") throw error;
    chmodSync(folder, 0o700);
    return opendirSync(folder, { encoding: "latin1" });
  }
}
