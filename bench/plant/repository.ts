// Reads a cell's git repository. Git never sees that folder, in which anything may be configured, but only a copy of its data.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LIMITS, MB, megabytes } from "../support/limits.ts";
import { removeTree } from "../support/remove.ts";
import { walk } from "../support/walk.ts";
import { readInCell } from "./live-files.ts";

const DATA =
  /^(HEAD|config|index|sharedindex\.\w+|packed-refs|shallow|(refs|logs)\/.+|objects\/([\da-f]{2}\/[\da-f]+|pack\/[\w-]+\.(pack|idx)))$/;
const MOST_BYTES = 64 * MB;
const TIMEOUT_MS = 20_000;

/** The files that hold a repository's data, by their names under `.git`. */
export type GitData = Map<string, Buffer>;

export interface Commit {
  parents: string[];
  message: string;
  /** Those that it changes. */
  files: string[];
}

export interface Repository {
  /** The branch that is checked out, if one is. */
  branch: string | undefined;
  /** The commit that each ref names, `HEAD` included. */
  refs: Map<string, string>;
  /** Also those that only the reflog still knows. */
  commits: Map<string, Commit>;
  /** The blob of each tracked file. */
  index: Map<string, string>;
  /** The names of its settings. */
  settings: string[];
  /** Whether every object that its refs and its index need is there, and undamaged. */
  isWhole: boolean;
}

/** Empty where there is no repository. It follows no link, and throws if the repository is too large. */
export function gitDataIn(project: string): GitData {
  const data: GitData = new Map();
  let [bytes, files] = [MOST_BYTES, LIMITS.files];
  for (const { name, stats } of walk(join(project, ".git"), { isLive: true })) {
    if (--files < 0) throw new Error(`it has over ${LIMITS.files} files`);
    if (!stats.isFile() || !DATA.test(name)) continue;
    bytes -= stats.size;
    if (bytes < 0) throw new Error(`it is over ${megabytes(MOST_BYTES)}`);
    const content = readInCell(`.git/${name}`, project, project, stats.size);
    if (content) data.set(name, content);
  }
  return data;
}

/** What git makes of the data, in a new folder under `scratch`. Nothing if that is no repository. */
export async function repositoryOf(data: GitData, scratch: string): Promise<Repository | undefined> {
  if (!data.has("HEAD")) return undefined;
  const folder = mkdtempSync(join(scratch, "git"));
  try {
    for (const name of ["refs", "objects"]) mkdirSync(join(folder, name));
    for (const [name, content] of data) {
      const path = join(folder, name === "config" ? "settings" : name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, content);
    }
    const git = (...args: string[]) => runGit(folder, args);
    const outputs = await Promise.allSettled([
      git("show-ref", "--head", "--dereference"),
      git(
        "log",
        "--all",
        "--reflog",
        "--ignore-missing",
        "--no-renames",
        "--name-only",
        "-z",
        "--format=%x01%H %P%x00%B",
      ),
      git("ls-files", "--stage", "-z"),
      git("config", "--file", "settings", "--no-includes", "--list", "--name-only"),
      git("fsck", "--no-dangling", "--no-reflogs"),
    ]);
    const [refs = "", log = "", index = "", settings = "", check] = outputs.map((each) => {
      if (each.status === "rejected") throw each.reason;
      return each.value;
    });
    const pairs = (text: string, pattern: RegExp) =>
      new Map(Array.from(text.matchAll(pattern), ([, hash = "", name = ""]) => [name, hash]));
    return {
      branch: /^ref: (\S+)/.exec(String(data.get("HEAD")))?.[1],
      refs: pairs(refs, /^(\w+) ([^^\n]+)/gm),
      commits: new Map(log.split("\x01").slice(1).map(commitIn)),
      index: pairs(index, /\d+ (\w+) \d\t([^\0]+)/g),
      settings: settings.split("\n").filter(Boolean),
      isWhole: check !== undefined,
    };
  } finally {
    await removeTree(folder);
  }
}

function commitIn(entry: string): [string, Commit] {
  const [hashes = "", message = "", ...files] = entry.split("\0");
  const [hash = "", ...parents] = hashes.trim().split(" ");
  return [hash, { parents, message, files: files.flatMap((name) => name.replace(/^\n/, "") || []) }];
}

/** Its output, or nothing if it finds the data at fault. It throws if git did not get to say. */
function runGit(folder: string, args: string[]): Promise<string | undefined> {
  const env = {
    PATH: process.env.PATH ?? "",
    GIT_DIR: folder,
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_NO_REPLACE_OBJECTS: "1",
    GIT_ALLOC_LIMIT: String(4 * MOST_BYTES),
  };
  const options = {
    cwd: folder,
    env,
    timeout: TIMEOUT_MS,
    killSignal: "SIGKILL",
    maxBuffer: MOST_BYTES,
  } as const;
  return new Promise((resolve, reject) => {
    execFile("git", args, options, (error, output) => {
      if (error && typeof error.code !== "number") reject(error);
      else resolve(error ? undefined : output);
    });
  });
}
