import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { chmod, mkdir, readFile, rename, rm, rmdir, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { CellResult, Results } from "../core/results.ts";
import { codeOf, messageOf, UsageError } from "../support/errors.ts";
import { isSamePlace } from "../support/paths.ts";
import { writeJson } from "../support/write.ts";
import { currentOwner, isAbandoned } from "../system/owner.ts";
import { cellFile, RESULTS_FILE, readRun } from "./read.ts";

/** The folder of a run in progress. Disposing lets another run use it. */
export interface ReportFolder extends AsyncDisposable {
  path: string;
  /** The cells of the run that is resumed, by id. */
  earlier: Map<string, CellResult>;
  /** Stores the plan, so that a run that is killed can still be read and resumed. */
  begin(results: Results): Promise<void>;
  store(cell: CellResult): Promise<void>;
}

const LOCK = ".leak-bench.lock";
const OURS = [RESULTS_FILE, "cells", "claims", "report.html", "share", "junit.xml", "summary.md"];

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
  if (!resumed) await setAside(path, id);
  return {
    path,
    earlier: new Map(resumed?.results.cells.map((cell) => [cell.id, cell])),
    begin: (results) =>
      writeJson(join(path, RESULTS_FILE), results).catch((error: unknown) =>
        Promise.reject(unwritable(path, error)),
      ),
    store: (cell) => writeJson(cellFile(path, cell.id), cell),
    async [Symbol.asyncDispose]() {
      await rm(join(path, LOCK), { force: true });
      // A run that failed to start leaves no empty folder.
      if (created) await rmdir(path).catch(() => undefined);
    },
  };
}

/** Makes the folder and locks it. Returns whether it is new. */
async function claim(path: string): Promise<boolean> {
  const lock = join(path, LOCK);
  try {
    const created = (await mkdir(path, { recursive: true, mode: 0o700 })) !== undefined;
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

/** Moves an earlier report in the same folder out of the way, so that nothing is lost or mixed up. */
async function setAside(path: string, id: string): Promise<void> {
  if (!existsSync(join(path, RESULTS_FILE))) return;
  const target = join(path, "earlier", `before-${id}`);
  await mkdir(target, { recursive: true, mode: 0o700 });
  for (const name of OURS.filter((each) => existsSync(join(path, each))))
    await rename(join(path, name), join(target, name));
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
