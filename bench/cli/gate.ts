import type { Command } from "commander";
import { checkBaseline, readBaseline, updatedBaseline, writeBaseline } from "../compare/baseline.ts";
import type { Results } from "../core/results.ts";
import { exitCodeOf } from "../judge/exit-code.ts";
import type { Compare } from "../report/write.ts";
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

/** Makes a run, prints it, holds it to its baseline, and sets the exit status. */
export async function runGated(
  flags: GateFlags,
  make: (compare: Compare | undefined) => Promise<StoredRun>,
): Promise<void> {
  const { baseline: file, updateBaseline, reporter } = flags;
  if (updateBaseline && !file) throw new UsageError("--update-baseline needs --baseline FILE. Add it.");
  // It is read before anything runs, so that a mistake in it costs no run.
  const baseline = file === undefined ? undefined : await readBaseline(file, updateBaseline);
  const updates = ({ run }: Results) => updateBaseline && run.status === "complete";
  const accepted =
    baseline && ((results: Results) => (updates(results) ? updatedBaseline(baseline, results) : baseline));

  const { results, folder } = await make(
    accepted && ((made) => checkBaseline(accepted(made), made).comparison),
  );
  printResults(results, folder, reporter);
  process.exitCode = exitCodeOf(results);
  if (accepted && file) {
    if (updates(results)) await writeBaseline(file, accepted(results));
    if (updateBaseline)
      tell(
        `note: ${updates(results) ? `Updated ${file}.` : "The run is not complete, so the baseline stays as it is."}`,
      );
    const { comparison, exitCode } = checkBaseline(accepted(results), results);
    printComparison(comparison, reporter);
    process.exitCode = exitCode;
  }
  printLocation(folder, reporter);
}
