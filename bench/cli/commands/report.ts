import { join, resolve } from "node:path";
import type { Command } from "commander";
import { forSharing } from "../../report/share.ts";
import { sourceOf } from "../../report/source.ts";
import { writeReports, writeViews } from "../../report/write.ts";
import { checkCopyFits, checkViewsFit } from "../../results/ownership.ts";
import { readRun } from "../../results/read.ts";
import { printLocation, printResults, type Reporter, reporterOption } from "../output.ts";

export function addReport(program: Command): void {
  program
    .command("report")
    .description("print a stored run, and write its HTML, JUnit and Markdown again")
    .argument("<run>", "a report's folder or its results.json")
    .option("--share", "write a copy that can be published, to <run>/share")
    .option("--out <dir>", "where to write")
    .addOption(reporterOption())
    .action(
      async (
        location: string,
        { share, out, reporter }: { share?: boolean; out?: string; reporter: Reporter },
      ) => {
        const { results, folder } = await readRun(location);
        const target = resolve(out ?? (share ? join(folder, "share") : folder));
        await (share ? checkCopyFits(target, { results, folder }) : checkViewsFit(target, results));
        const shown = share ? forSharing(results) : results;
        await (share ? writeReports(shown, target) : writeViews(sourceOf({ results, folder }), target));
        printResults(shown, folder, reporter);
        printLocation(target, reporter);
      },
    );
}
