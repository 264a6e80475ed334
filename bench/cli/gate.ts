import type { Command } from "commander";
import { type Gate, openGate, resumedGate } from "../compare/gate.ts";
import type { RunInfo } from "../core/results.ts";
import { exitCodeOf } from "../judge/exit-code.ts";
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

/** The gate that the flags ask for. A resumed run keeps its own, unless they name another. */
export async function gateOf(
  { baseline, updateBaseline = false }: GateFlags,
  resumed?: RunInfo,
): Promise<Gate | undefined> {
  if (baseline === undefined && !updateBaseline) return resumed && resumedGate(resumed);
  const file = baseline ?? resumed?.baseline?.file;
  if (!file) throw new UsageError("--update-baseline needs --baseline FILE. Add it.");
  return openGate(file, updateBaseline);
}

/** Prints a run, holds it to its baseline, and sets the exit status. */
export async function conclude(
  { results, folder }: StoredRun,
  gate: Gate | undefined,
  reporter: Reporter,
): Promise<void> {
  printResults(results, folder, reporter);
  process.exitCode = exitCodeOf(results);
  if (gate) {
    const updated = await gate.update(results);
    if (gate.stored.update)
      tell(
        `note: ${updated ? `Updated ${gate.stored.file}.` : "The run is not complete, so the baseline stays as it is."}`,
      );
    const { comparison, exitCode } = gate.check(results);
    printComparison(comparison, reporter);
    process.exitCode = exitCode;
  }
  printLocation(folder, reporter);
}
