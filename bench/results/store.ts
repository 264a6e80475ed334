import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { chmod, readdir, readFile, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import type { CellResult, Results, RunInfo } from "../core/results.ts";
import { codeOf, messageOf, UsageError } from "../support/errors.ts";
import { isSamePlace } from "../support/paths.ts";
import { makeFolder, writeJson } from "../support/write.ts";
import { currentOwner, isAbandoned } from "../system/owner.ts";
import { COMMON_FOLDER } from "./evidence/record.ts";
import { keepOutOfGit } from "./git-ignore.ts";
import { OUTLINE_FILE, outlineOf } from "./outline.ts";
import { checkOwnFiles, checkViewsFit, EVIDENCE_FOLDERS, isOurView, VIEW_FILES } from "./ownership.ts";
import { cellFile, RESULTS_FILE, readRun } from "./read.ts";

/** The folder of a run in progress. Disposing lets another run use it. */
export interface ReportFolder extends AsyncDisposable {
  path: string;
  /** The cells of the run that is resumed, by id. */
  earlier: Map<string, CellResult>;
  resumed: RunInfo | undefined;
  /** Stores the results as they stand. Stored at the start, they let a run that is killed be read and resumed. */
  write(results: Results): Promise<void>;
  /** Puts the folder back as it was, for a run that has measured nothing. */
  withdraw(): Promise<void>;
  store(cell: CellResult): Promise<void>;
}

const LOCK = ".leak-bench.lock";
const WRITTEN = [RESULTS_FILE, ...EVIDENCE_FOLDERS, COMMON_FOLDER, ...Object.values(VIEW_FILES)];
/** All that is private in a run's folder. */
export const PRIVATE = [...WRITTEN, OUTLINE_FILE, LOCK, "earlier/before-*", "results-before-*.json"];

/** A timestamp, with a random ending that keeps two runs of the same second apart. */
export function newRunId(): string {
  return `${new Date().toISOString().slice(0, 19).replaceAll(":", "-")}Z-${randomBytes(2).toString("hex")}`;
}

export async function openReport(
  id: string,
  { out, resume }: { out?: string | undefined; resume?: string | undefined },
): Promise<ReportFolder> {
  const resumed = resume === undefined ? undefined : await readRun(resume);
  if (resumed && out && !isSamePlace(out, resumed.folder))
    throw new UsageError("--resume goes on in the folder of its run. Leave --out out.");
  const path = resumed?.folder ?? resolve(out ?? join("reports", id));
  const created = await claim(path);
  const release = () => rm(join(path, LOCK), { force: true });
  let showToGit: () => Promise<void>;
  try {
    await checkOwnFiles(path, WRITTEN);
    if (resumed) await checkViewsFit(path, resumed.results);
    showToGit = await keepOutOfGit(path, PRIVATE).catch((error: unknown) =>
      Promise.reject(unwritable(path, error)),
    );
  } catch (error) {
    await release();
    throw error;
  }
  const setAsideIn = resumed ? undefined : await setAside(path, id);
  return {
    path,
    earlier: new Map(resumed?.results.cells.map((cell) => [cell.id, cell])),
    resumed: resumed?.results.run,
    async write(results) {
      if (resumed && losesResults(resumed.results, results))
        await writeResults(resumed.results, path, `results-before-${id}.json`);
      await writeRun(results, path);
    },
    async withdraw() {
      if (resumed) return writeRun(resumed.results, path);
      for (const name of [...WRITTEN, OUTLINE_FILE])
        await rm(join(path, name), { force: true, recursive: true });
      if (!setAsideIn) return;
      await moveAll(await readdir(setAsideIn), setAsideIn, path);
      for (const folder of [setAsideIn, dirname(setAsideIn)]) await rmdir(folder).catch(() => undefined);
    },
    store: (cell) => writeJson(cellFile(path, cell.id), cell),
    async [Symbol.asyncDispose]() {
      await release();
      // A run that failed to start leaves nothing.
      if (!WRITTEN.some((name) => existsSync(join(path, name)))) await showToGit();
      if (created) await rmdir(path).catch(() => undefined);
    },
  };
}

/** Makes the folder and locks it. Returns whether it is new. */
async function claim(path: string): Promise<boolean> {
  const lock = join(path, LOCK);
  try {
    const created = await makeFolder(path, 0o700);
    if (created) await chmod(path, 0o700);
    if (isAbandoned(await readFile(lock, "utf8").catch(() => ""))) await rm(lock, { force: true });
    await writeFile(lock, currentOwner(), { flag: "wx", mode: 0o600 });
    return created;
  } catch (error) {
    if (codeOf(error) !== "EEXIST" || !existsSync(lock)) throw unwritable(path, error);
    throw new UsageError(
      `Another run is writing to ${path}. Give this one its own --out, or delete ${lock} if there is none.`,
    );
  }
}

/** Moves an earlier report in the same folder out of the way, so that nothing is lost or mixed up. Returns where to. */
async function setAside(path: string, id: string): Promise<string | undefined> {
  const names = WRITTEN.filter((each) => existsSync(join(path, each)));
  if (names.length === 0) return undefined;
  if (existsSync(join(path, OUTLINE_FILE))) names.push(OUTLINE_FILE);
  for (const copy of ["share", "comparison", "shared-comparison"])
    if (await isOurView(join(path, copy), VIEW_FILES.html)) names.push(copy);
  const target = join(path, "earlier", `before-${id}`);
  await makeFolder(target, 0o700);
  await moveAll(names, path, target);
  return target;
}

async function moveAll(names: string[], from: string, to: string): Promise<void> {
  for (const name of names) await rename(join(from, name), join(to, name));
}

/** Whether a resumed run leaves out a cell that it had measured, or gives up the attempt behind a verdict. */
function losesResults(before: Results, after: Results): boolean {
  const kept = new Map(after.cells.map(({ id, evidence }) => [id, evidence]));
  return before.cells.some(
    ({ id, attempts, verdict, evidence }) =>
      attempts > 0 && (verdict === "inconclusive" ? !kept.has(id) : kept.get(id) !== evidence),
  );
}

async function writeRun(results: Results, folder: string): Promise<void> {
  await writeResults(outlineOf(results), folder, OUTLINE_FILE);
  await writeResults(results, folder);
}

export function writeResults(results: Results, folder: string, name = RESULTS_FILE): Promise<void> {
  return writeJson(join(folder, name), results).catch((error: unknown) =>
    Promise.reject(unwritable(folder, error)),
  );
}

export function unwritable(path: string, error: unknown): UsageError {
  return new UsageError(
    `The report cannot be written to ${path}: ${messageOf(error)}. Free some space, or choose another folder with --out.`,
  );
}

/** Whether a folder holds a report of ours, finished or not. */
export function isReport(folder: string): boolean {
  return [[LOCK], [RESULTS_FILE, "cells"], [RESULTS_FILE, "summary.md"]].some((names) =>
    names.every((name) => existsSync(join(folder, name))),
  );
}
