import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import type { CellResult } from "../core/results.ts";
import { staysInside } from "../support/paths.ts";
import type { StoredRun } from "./read.ts";

/** The folders of all the attempts that a cell's verdict rests on. */
export function evidenceOf({ evidence, judgedFrom }: CellResult): string[] {
  const sources = [judgedFrom?.runs, judgedFrom?.twin, judgedFrom?.claim].flatMap((each) => each ?? []);
  return [evidence, ...sources.map((source) => source.evidence)];
}

/**
 * Copies the evidence behind a run's verdicts to another run's folder, and returns the cells as they stand there.
 * Each shard has its own attempts at a subject's claim, so those get the shard's number.
 */
export async function copyEvidence(
  { results: { run, cells }, folder }: StoredRun,
  target: string,
): Promise<CellResult[]> {
  const claims = new Set(cells.map((cell) => cell.judgedFrom?.claim?.evidence));
  const renamed = (path: string) =>
    run.shard && path && claims.has(path) ? `${path}-shard-${run.shard.index}` : path;
  for (const path of new Set(cells.flatMap(evidenceOf))) {
    if (staysInside(path) && existsSync(join(folder, path)))
      await cp(join(folder, path), join(target, renamed(path)), { recursive: true });
  }
  return cells.map((cell) => {
    const { judgedFrom } = cell;
    if (!judgedFrom?.claim) return cell;
    return {
      ...cell,
      judgedFrom: {
        ...judgedFrom,
        claim: { ...judgedFrom.claim, evidence: renamed(judgedFrom.claim.evidence) },
      },
    };
  });
}
