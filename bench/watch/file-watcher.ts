import { realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type FSWatcher, watch } from "chokidar";
import { isReport } from "../results/store.ts";
import { messageOf } from "../support/errors.ts";
import { isEditorFile } from "../support/inputs.ts";
import { isWithin } from "../support/paths.ts";
import { unlessAborted } from "../support/race.ts";

/** A save is over once nothing has happened for this long. */
const QUIET_MS = 100;
/** A file that is written all the time must not hold a save back for longer than this. */
const LONGEST_WAIT_MS = 1000;

/** Says when some files may have changed. Whether they did is for the caller to find out. */
export class FileWatcher implements AsyncDisposable {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #onChange: () => void;
  readonly #notify: (message: string) => void;
  #changedAt: number | undefined;
  #wake: (() => void) | undefined;

  /** `onChange` is called at once, while a save may still be going on. */
  constructor(onChange: () => void, notify: (message: string) => void) {
    this.#onChange = onChange;
    this.#notify = notify;
  }

  /** Whether anything has happened since `nextChange` last resolved. */
  get hasChange(): boolean {
    return this.#changedAt !== undefined;
  }

  /** Watches these paths and no others. Returns whether a folder is new, in which a change may have been missed. */
  async watch(paths: Iterable<string>): Promise<boolean> {
    const wanted = new Map(foldersFor([...paths]).map((folder) => [keyOf(folder), folder]));
    const added = [...wanted].filter(([key]) => !this.#watchers.has(key));
    const dropped = [...this.#watchers].filter(([key]) => !wanted.has(key));
    // chokidar shares the system's watch of a path, so that of a folder which was replaced must go first.
    for (const [key, watcher] of dropped) {
      this.#watchers.delete(key);
      await watcher.close();
    }
    await Promise.all(added.map(([key, folder]) => this.#open(key, folder)));
    return added.length > 0;
  }

  /** Resolves once a save is over. It rejects if `signal` aborts first. */
  async nextChange(signal: AbortSignal): Promise<void> {
    if (!this.hasChange) await unlessAborted(new Promise<void>((wake) => (this.#wake = wake)), signal);
    const latest = performance.now() + LONGEST_WAIT_MS;
    const left = () => Math.min((this.#changedAt ?? 0) + QUIET_MS, latest) - performance.now();
    while (left() > 0) await sleep(left(), undefined, { signal });
    this.#changedAt = undefined;
  }

  readonly markChange = (): void => {
    this.#changedAt = performance.now();
    this.#onChange();
    this.#wake?.();
  };

  async [Symbol.asyncDispose](): Promise<void> {
    await this.watch([]);
  }

  #open(key: string, { path: root, isDeep }: WatchedFolder): Promise<void> {
    const ignored = (path: string, stats?: Stats) =>
      path !== root &&
      (relative(root, path).split("/").some(isNoise) || (stats?.isDirectory() === true && isReport(path)));
    const watcher = watch(root, {
      ignored,
      ignoreInitial: true,
      ignorePermissionErrors: true,
      followSymlinks: false,
      atomic: false,
      ...(!isDeep && { depth: 0 }),
    });
    this.#watchers.set(key, watcher);
    watcher.on("all", this.markChange);
    // chokidar has no event of its own for `chmod +x`, or for a watched folder that is moved away.
    watcher.on("raw", (_, name) => {
      if (name && !isNoise(basename(name)) && !isReport(join(root, name))) this.markChange();
    });
    watcher.on("error", (error) => this.#notify(`A change in ${root} may be missed: ${messageOf(error)}.`));
    return new Promise((ready) => watcher.once("ready", ready));
  }
}

interface WatchedFolder {
  path: string;
  /** Whether the folders in it are watched too. */
  isDeep: boolean;
}

/** A file is watched through its folder, since editors replace it, and so is one that does not exist yet. */
function foldersFor(paths: string[]): WatchedFolder[] {
  const folders = paths.flatMap((path): WatchedFolder[] => {
    const real = realOf(path);
    if (real && statOf(real)?.isDirectory()) return [{ path: real, isDeep: true }];
    return [path, real ?? path].map((each) => ({ path: nearestFolder(dirname(each)), isDeep: false }));
  });
  const deep = folders.filter(({ isDeep }) => isDeep).map(({ path }) => path);
  const reaches = (root: string, path: string) =>
    isWithin(root, path) && !relative(root, path).split("/").some(isNoise);
  return folders.filter(
    ({ path, isDeep }) => !deep.some((root) => reaches(root, path) && (root !== path || !isDeep)),
  );
}

/** A folder that was removed and made again is another one. */
function keyOf({ path, isDeep }: WatchedFolder): string {
  const stats = statOf(path);
  return JSON.stringify([path, isDeep, stats?.ino, stats?.birthtimeMs]);
}

function isNoise(name: string): boolean {
  return name === ".git" || name === "node_modules" || name.endsWith(".log") || isEditorFile(name);
}

function nearestFolder(path: string): string {
  return realOf(path) ?? nearestFolder(dirname(path));
}

function realOf(path: string): string | undefined {
  return unlessGone(() => realpathSync(path));
}

function statOf(path: string): Stats | undefined {
  return unlessGone(() => statSync(path));
}

function unlessGone<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
