import { lstatSync, readdirSync, readlinkSync, type Stats } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sha256 } from "../support/digest.ts";
import { hashFiles } from "./hash-file.ts";

/** The SHA-256 of the one file that counts, or else that of what `sha256sum` prints for all the folder's files. */
export const DIGEST_FILE = ".sha256";
/** A digest of what that leaves out: the folders, the links, and which files can be run. */
const LAYOUT_FILE = ".layout";
/** The state of the files when their content was last checked. */
const CHECKED_FILE = ".checked";
export const SEAL_FILES = [DIGEST_FILE, LAYOUT_FILE, CHECKED_FILE];

interface Entry {
  name: string;
  stats: Stats;
}

/** Records what a folder holds, or `only` one file of it. */
export async function seal(folder: string, only?: string): Promise<void> {
  const entries = entriesOf(folder, only);
  const digest = await digestOf(folder, entries, only);
  await writeFile(join(folder, DIGEST_FILE), digest);
  await writeFile(join(folder, LAYOUT_FILE), layoutOf(folder, entries));
  await writeFile(join(folder, CHECKED_FILE), stateOf(entries, digest));
}

/** Whether a folder is still as it was sealed. Its files are read only if one of them has been touched. */
export async function isSound(folder: string, only?: string): Promise<boolean> {
  const [digest, layout, checked] = await Promise.all(
    SEAL_FILES.map((name) => readFile(join(folder, name), "utf8").catch(() => undefined)),
  );
  if (!digest) return false;
  try {
    const entries = entriesOf(folder, only);
    const state = stateOf(entries, digest);
    if (state === checked) return true;
    if (layout !== layoutOf(folder, entries)) return false;
    if (digest !== (await digestOf(folder, entries, only))) return false;
    // A cache that is read-only is checked each time.
    await writeFile(join(folder, CHECKED_FILE), state).catch(() => undefined);
    return true;
  } catch {
    // What is gone or cannot be read is damaged too.
    return false;
  }
}

/** It is synchronous because a promise for each file would cost several times as much as the listing. */
function entriesOf(folder: string, only: string | undefined): Entry[] {
  const names = only ? [only] : readdirSync(folder).filter((name) => !SEAL_FILES.includes(name));
  const entries: Entry[] = [];
  for (const name of names) {
    const stats = lstatSync(`${folder}/${name}`);
    entries.push({ name, stats });
    if (stats.isDirectory())
      for (const child of readdirSync(`${folder}/${name}`)) names.push(`${name}/${child}`);
  }
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** No write can hide from the change time. */
function stateOf(entries: Entry[], digest: string): string {
  const lines = entries.map(({ name, stats }) => `${name} ${stats.ino} ${stats.size} ${stats.ctimeMs}`);
  return sha256([digest, ...lines].join("\0"));
}

function layoutOf(folder: string, entries: Entry[]): string {
  const kindOf = ({ name, stats }: Entry) =>
    stats.isSymbolicLink() ? readlinkSync(join(folder, name)) : [stats.isDirectory(), stats.mode & 0o100];
  return sha256(JSON.stringify(entries.map((each) => [each.name, kindOf(each)])));
}

async function digestOf(folder: string, entries: Entry[], only: string | undefined): Promise<string> {
  const files = entries.filter(({ stats }) => stats.isFile()).map(({ name }) => name);
  const digests = await hashFiles(files.map((name) => join(folder, name)));
  return only ? digests.join() : sha256(files.map((name, at) => `${digests[at]}  ${name}\n`).join(""));
}
