import { join, resolve } from "node:path";
import type { Command } from "commander";
import { compareResults } from "../../compare/compare.ts";
import { EXIT } from "../../judge/exit-code.ts";
import { sourceOf } from "../../report/source.ts";
import { writeViews } from "../../report/write.ts";
import { checkViewsFit } from "../../results/ownership.ts";
import { readRun } from "../../results/read.ts";
import { withScores } from "../../score/scores.ts";
import { printComparison, printLocation, type Reporter, reporterOption } from "../output.ts";

export function addCompare(program: Command): void {
  program
    .command("compare")
    .description("list what got worse and better between two runs; exit 1 on a regression")
    .argument("<before>", "a report's folder or its results.json")
    .argument("<after>", "the same for the later run")
    .option("--out <dir>", "where to write the comparison (default: <after>/comparison)")
    .addOption(reporterOption())
    .action(
      async (first: string, second: string, { out, reporter }: { out?: string; reporter: Reporter }) => {
        const [before, after] = await Promise.all([readRun(first), readRun(second)]);
        const comparison = compareResults(withScores(before.results), withScores(after.results));
        const target = resolve(out ?? join(after.folder, "comparison"));
        await checkViewsFit(target, after.results);
        printComparison(comparison, reporter);
        await writeViews(sourceOf(after), target, { comparison, before: sourceOf(before) });
        printLocation(target, reporter);
        if (comparison.changes.some(({ kind }) => kind === "regression")) process.exitCode = EXIT.failed;
        else if (comparison.gaps) process.exitCode = EXIT.unjudged;
      },
    );
}
