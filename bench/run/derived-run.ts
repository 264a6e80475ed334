import type { Gate } from "../compare/gate.ts";
import type { Results } from "../core/results.ts";
import { writeReports } from "../report/write.ts";
import type { StoredRun } from "../results/read.ts";
import type { ReportFolder } from "../results/store.ts";
import { withScores } from "../score/scores.ts";

/** Stores a run that was made from others. It is held to `gate`, and not to their baseline. */
export async function writeDerivedRun(
  { formatVersion, run, cells }: Results,
  report: ReportFolder,
  gate: Gate | undefined,
): Promise<StoredRun> {
  const own = withScores({ formatVersion, run: { ...run, baseline: undefined }, cells });
  const results = gate?.hold(own) ?? own;
  for (const cell of cells) await report.store(cell);
  await writeReports(results, report);
  return { results, folder: report.path };
}
