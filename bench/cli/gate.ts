import type { Command } from "commander";
import { type Gate, openGate, resumedGate } from "../compare/gate.ts";
import { exitCodeOf, ruleOn, storedComparison } from "../compare/ruling.ts";
import type { RunInfo } from "../core/results.ts";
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

/** Prints a run, updates its baseline if that was asked for, and sets the exit status. */
export async function conclude(stored: StoredRun, gate: Gate | undefined, reporter: Reporter): Promise<void> {
  const { results, folder } = stored;
  printRun(stored, reporter);
  const { baseline } = results.run;
  if (await gate?.update(results)) tell(`note: Updated ${baseline?.file}.`);
  else if (baseline?.update) tell("note: The run is not complete, so the baseline stays as it is.");
  process.exitCode = exitCodeOf(results);
  printLocation(folder, reporter);
}

/** Prints a run, and what it was held to. */
export function printRun({ results, folder }: StoredRun, reporter: Reporter): void {
  printResults(results, folder, reporter);
  const comparison = storedComparison(results);
  if (comparison) printComparison(comparison, reporter);
  else for (const gap of ruleOn(results, undefined).gaps) tell(`note: ${gap}`);
}
