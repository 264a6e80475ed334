import { join, resolve } from "node:path";
import type { Command } from "commander";
import { ruleOn, statusOf } from "../../compare/ruling.ts";
import { compareResults } from "../../compare/runs.ts";
import { sideLines } from "../../report/changes.ts";
import { type ReportSource, sourceOf } from "../../report/source.ts";
import { SHARED_COPY } from "../../report/summary.ts";
import { writeViews } from "../../report/write.ts";
import { checkViewsFit } from "../../results/ownership.ts";
import { readRun } from "../../results/read.ts";
import { visibleLine } from "../../support/visible.ts";
import { printComparison, printLocation, type Reporter, reporterOption, tell } from "../output.ts";

interface Flags {
  share?: boolean;
  out?: string;
  reporter: Reporter;
}

interface Sides {
  before: ReportSource;
  after: ReportSource;
  notes: string[];
}

export function addCompare(program: Command): void {
  program
    .command("compare")
    .description(
      "list what got worse and better between two runs; exit 1 on a regression, 3 if not all was checked",
    )
    .argument("<before>", "a report's folder or its results.json")
    .argument("<after>", "the same for the later run")
    .option("--share", "write a comparison that can be published, to <after>/shared-comparison")
    .option("--out <dir>", "where to write the comparison (default: <after>/comparison)")
    .addOption(reporterOption())
    .action(async (first: string, second: string, { share, out, reporter }: Flags) => {
      const [earlier, later] = await Promise.all([readRun(first), readRun(second)]);
      const given = { before: sourceOf(earlier), after: sourceOf(later), notes: [] };
      // The views say that they are shared if the later run is, so then the earlier one must be too.
      const { before, after, notes } = share || later.results.run.shared ? await sharedSides(given) : given;
      const comparison = compareResults(before.results, after.results);
      const target = resolve(out ?? join(later.folder, share ? "shared-comparison" : "comparison"));
      await checkViewsFit(target, after.results);
      if (reporter === "matrix")
        console.log(sideLines(before.results, after.results).map(visibleLine).join("\n"));
      printComparison(comparison, reporter);
      await writeViews(after, target, { comparison, before });
      printLocation(target, reporter);
      for (const note of notes) tell(`note: ${note}`);
      process.exitCode = statusOf(ruleOn(after.results, comparison).standing);
    });
}

async function sharedSides(given: Sides): Promise<Sides> {
  // It loads every built-in case and subject.
  const { notesOn, shareBoth } = await import("../../report/share.ts");
  const [before, after] = await shareBoth(given.before, given.after);
  const notes = notesOn([before.results, after.results], [given.before.results, given.after.results]);
  return { before, after, notes: [SHARED_COPY, ...notes] };
}
