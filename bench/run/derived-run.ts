import pLimit from "p-limit";
import { linesOf } from "../compare/baseline.ts";
import type { Gate } from "../compare/gate.ts";
import type { Results } from "../core/results.ts";
import { writeReports } from "../report/write.ts";
import { carryEvidence } from "../results/evidence/carry.ts";
import { showPlain, worthReading } from "../results/evidence/plain.ts";
import type { StoredRun } from "../results/read.ts";
import { openReport, unwritable } from "../results/store.ts";
import { withScores } from "../score/scores.ts";
import { codeOf } from "../support/errors.ts";
import { allOf } from "../support/race.ts";

const FILES_AT_ONCE = 16;

/**
 * Stores a run whose cells are those of `sources`, with their evidence. Unless it has a gate of its own, it is held to
 * what they were.
 */
export async function writeDerivedRun(
  { formatVersion, run, cells: inOrder }: Results,
  sources: StoredRun[],
  out: string | undefined,
  gate: Gate | undefined,
): Promise<StoredRun> {
  await using report = await openReport(run.id, { out });
  try {
    const carried = new Map(
      sources.flatMap((each) => carryEvidence(each, report.path)).map((cell) => [cell.id, cell]),
    );
    const cells = inOrder.map((cell) => carried.get(cell.id) ?? cell);
    const lines = linesOf(sources.map(({ results }) => results));
    const own = withScores({
      formatVersion,
      run: { ...run, baseline: lines && run.baseline && { ...run.baseline, update: false } },
      cells,
      ...(lines && { accepted: Object.fromEntries(lines) }),
    });
    const results = gate?.hold(own) ?? own;
    for (const evidence of cells.flatMap((cell) => worthReading(cell, false)))
      await showPlain(report.path, evidence);
    const inTurn = pLimit(FILES_AT_ONCE);
    await allOf(cells.map((cell) => inTurn(() => report.store(cell))));
    await writeReports(results, report);
    return { results, folder: report.path };
  } catch (error) {
    await report.withdraw();
    throw codeOf(error) ? unwritable(report.path, error) : error;
  }
}
