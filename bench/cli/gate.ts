import type { Command } from "commander";
import { type Baseline, checkBaseline, readBaseline, updateBaseline } from "../compare/baseline.ts";
import { exitCodeOf } from "../judge/exit-code.ts";
import { writeViews } from "../report/write.ts";
import type { StoredRun } from "../results/read.ts";
import { UsageError } from "../support/errors.ts";
import {
  printComparison,
  printLocation,
  printResults,
  type Reporter,
  reporterOption,
  tell,
} from "./output.ts";

export interface GateFlags {
  reporter: Reporter;
  baseline?: string;
  updateBaseline?: boolean;
}

export function addGateFlags(command: Command): Command {
  return command
    .option("--baseline <file>", "fail only on what is worse than in this file")
    .option("--update-baseline", "write what was measured to the baseline file")
    .addOption(reporterOption());
}

/** Reads the baseline before anything runs, so that a mistake in it costs no run. */
export async function baselineOf({
  baseline,
  updateBaseline: update,
}: GateFlags): Promise<Baseline | undefined> {
  if (update && !baseline) throw new UsageError("--update-baseline needs --baseline FILE. Add it.");
  return baseline === undefined ? undefined : readBaseline(baseline, update);
}

/** Prints a run, holds it to its baseline, and sets the exit status. */
export async function conclude(
  { results, folder }: StoredRun,
  flags: GateFlags,
  baseline: Baseline | undefined,
): Promise<void> {
  printResults(results, folder, flags.reporter);
  process.exitCode = exitCodeOf(results);
  if (baseline && flags.baseline) {
    const updates = flags.updateBaseline && results.run.status === "complete";
    if (flags.updateBaseline)
      tell(
        `note: ${updates ? `Updated ${flags.baseline}.` : "The run is not complete, so the baseline stays as it is."}`,
      );
    const { comparison, exitCode } = checkBaseline(
      updates ? await updateBaseline(flags.baseline, baseline, results) : baseline,
      results,
    );
    await writeViews(results, folder, { comparison });
    printComparison(comparison, flags.reporter);
    process.exitCode = exitCode;
  }
  printLocation(folder, flags.reporter);
}
