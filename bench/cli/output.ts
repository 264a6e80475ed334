import { join } from "node:path";
import { Option } from "commander";
import type { Comparison } from "../compare/compare.ts";
import type { Results } from "../core/results.ts";
import { renderChanges, renderCompactChanges } from "../report/changes.ts";
import { record, renderCompact } from "../report/compact.ts";
import { renderTerminal } from "../report/terminal.ts";
import { VIEW_FILES } from "../results/ownership.ts";
import { visible, visibleLine } from "../support/visible.ts";

export type Reporter = "matrix" | "compact";

export function reporterOption(): Option {
  return new Option("--reporter <name>", "how results are printed")
    .choices(["matrix", "compact"])
    .default("matrix");
}

/** Writes a notice or an error to standard error. Only its first line starts in the first column. */
export function tell(message: string): void {
  console.error(indented(message));
}

function indented(message: string): string {
  return visible(message).replace(/\r?\n|[\u2028\u2029]/g, "\n  ");
}

export function terminalWidth(): number {
  return Math.max(60, process.stdout.columns || 80);
}

export function printResults(results: Results, folder: string, reporter: Reporter): void {
  console.log(
    reporter === "compact" ? renderCompact(results, folder) : renderTerminal(results, terminalWidth()),
  );
}

export function printComparison(comparison: Comparison, reporter: Reporter): void {
  console.log(reporter === "compact" ? renderCompactChanges(comparison) : `\n${renderChanges(comparison)}`);
}

export function printLocation(folder: string, reporter: Reporter): void {
  const page = join(folder, VIEW_FILES.html);
  console.log(reporter === "compact" ? record("report", [page]) : `\nReport: ${visibleLine(page)}`);
}
