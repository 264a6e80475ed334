import { constants, copyFileSync, existsSync, linkSync, mkdirSync, readFileSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import type { CellResult } from "../../core/results.ts";
import { isFile, staysInside } from "../../support/paths.ts";
import { walk } from "../../support/walk.ts";
import { writeAtomic } from "../../support/write.ts";
import type { StoredRun } from "../read.ts";
import { evidenceOf } from "./plain.ts";
import { type AttemptRecord, COMMON_FOLDER, filesOf, type Place, readPack, writeRecord } from "./record.ts";

/**
 * Puts the evidence behind a run's verdicts into another run's folder, and returns the cells as they stand there.
 * Each shard has its own attempts at a subject's claim, so those get the shard's number.
 */
export function carryEvidence({ results: { run, cells }, folder }: StoredRun, target: string): CellResult[] {
  const claims = new Set(cells.map((cell) => cell.judgedFrom?.claim?.evidence));
  const renamed = (path: string) =>
    run.shard && path && claims.has(path) ? `${path}-shard-${run.shard.index}` : path;
  for (const path of new Set([COMMON_FOLDER, ...cells.flatMap(evidenceOf)].filter(staysInside)))
    for (const { name, stats } of walk(join(folder, path), { isLive: true }))
      if (stats.isFile()) share(join(folder, path, name), join(target, renamed(path), name));
  return cells.map((cell) => {
    const { judgedFrom } = cell;
    if (!judgedFrom?.claim) return cell;
    const claim = { ...judgedFrom.claim, evidence: renamed(judgedFrom.claim.evidence) };
    return { ...cell, judgedFrom: { ...judgedFrom, claim } };
  });
}

/**
 * Puts one packed attempt in another place, and throws if it is damaged. The cache gets and gives a `copy`, so that no
 * damage there can reach a report.
 */
export async function carryAttempt(from: Place, to: Place, record: AttemptRecord, how: "copy" | "share") {
  const [sources, targets] = [filesOf(from, record.pack), filesOf(to, record.pack)];
  for (const [at, content] of readPack(from, record.pack).entries()) {
    const [source = "", target = ""] = [sources[at], targets[at]];
    if (how === "share") share(source, target);
    // Most attempts bring a common text that is there already. The cache goes by its date.
    else if (isFile(target) && readFileSync(target).equals(content))
      utimesSync(target, new Date(), new Date());
    else await writeAtomic(target, content);
  }
  await writeRecord(to, record);
}

/** Evidence never changes, so two runs can hold one file. Each keeps it when the other is deleted. */
function share(file: string, target: string): void {
  if (existsSync(target)) return;
  mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  try {
    linkSync(file, target);
  } catch {
    copyFileSync(file, target, constants.COPYFILE_FICLONE);
  }
}
