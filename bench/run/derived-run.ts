import pLimit from "p-limit";
import { linesOf } from "../compare/baseline.ts";
import type { Gate } from "../compare/gate.ts";
import type { Results } from "../core/results.ts";
import { writeReports } from "../report/write.ts";
import type { StoredRun } from "../results/read.ts";
import type { ReportFolder } from "../results/store.ts";
import { withScores } from "../score/scores.ts";
import { allOf } from "../support/race.ts";

const FILES_AT_ONCE = 16;

/** Stores a run that was made from `sources`. Unless it has a gate of its own, it is held to what they were. */
export async function writeDerivedRun(
  { formatVersion, run, cells }: Results,
  sources: StoredRun[],
  report: ReportFolder,
  gate: Gate | undefined,
): Promise<StoredRun> {
  const lines = linesOf(sources.map(({ results }) => results));
  const own = withScores({
    formatVersion,
    run: { ...run, baseline: lines && run.baseline && { ...run.baseline, update: false } },
    cells,
    ...(lines && { accepted: Object.fromEntries(lines) }),
  });
  const results = gate?.hold(own) ?? own;
  const inTurn = pLimit(FILES_AT_ONCE);
  await allOf(cells.map((cell) => inTurn(() => report.store(cell))));
  await writeReports(results, report);
  return { results, folder: report.path };
}
