import { join, resolve } from "node:path";
import type { Command } from "commander";
import { openGate } from "../../compare/gate.ts";
import type { Results } from "../../core/results.ts";
import { writeSharedStories } from "../../report/share/stories-file.ts";
import { sourceOf } from "../../report/source.ts";
import { writeViews } from "../../report/write.ts";
import { findAdvice } from "../../results/advice.ts";
import { checkCopyFits, checkViewsFit } from "../../results/ownership.ts";
import { loadRun, RESULTS_FILE, type StoredRun } from "../../results/read.ts";
import { writeResults } from "../../results/store.ts";
import { withScores } from "../../score/scores.ts";
import { printRun } from "../gate.ts";
import { printLocation, type Reporter, reporterOption, tell } from "../output.ts";

interface Flags {
  share?: boolean;
  out?: string;
  reporter: Reporter;
}

export function addReport(program: Command): void {
  program
    .command("report")
    .description("print a stored run, and write its HTML, JUnit and Markdown again")
    .argument("<run>", "a report's folder or its results.json")
    .option("--share", "write a copy that can be published, to <run>/share")
    .option("--out <dir>", "where to write")
    .addOption(reporterOption())
    .action(async (location: string, flags: Flags) => {
      const { wasRebuilt, ...stored } = await loadRun(location);
      if (wasRebuilt) {
        await writeResults(withScores(stored.results), stored.folder);
        tell(`note: ${RESULTS_FILE} was cut or missing, and is rebuilt from the cells' own results.`);
      }
      const results = await withBaseline(stored.results);
      await (flags.share ? writeSharedCopy : writeAgain)({ ...stored, results }, flags);
    });
}

/** A stored run may name its baseline without holding its lines. Then the file is all that can tell its regressions. */
async function withBaseline(results: Results): Promise<Results> {
  const file = results.accepted ? undefined : results.run.baseline?.file;
  if (file === undefined) return results;
  const gate = await openGate(file, false).catch(() => undefined);
  tell(
    `note: This run did not store its baseline's lines${gate ? `, so it is held to ${file} as that is now` : `, and ${file} cannot be read, so its regressions are not shown`}.`,
  );
  return gate?.hold(results) ?? results;
}

async function writeAgain(stored: StoredRun, { out, reporter }: Flags): Promise<void> {
  const target = resolve(out ?? stored.folder);
  await checkViewsFit(target, stored.results);
  // Advice holds the user's own settings and paths.
  const advice = stored.results.run.shared ? undefined : await findAdvice(stored);
  await writeViews({ ...sourceOf(stored), advice }, target);
  printRun(stored, reporter);
  printLocation(target, reporter);
}

async function writeSharedCopy(stored: StoredRun, { out, reporter }: Flags): Promise<void> {
  const target = resolve(out ?? join(stored.folder, "share"));
  await checkCopyFits(target, stored);
  // It loads every built-in case and subject.
  const { notesOn, shareSource } = await import("../../report/share.ts");
  const shared = await shareSource(sourceOf(stored));
  await writeResults(shared.results, target);
  await writeSharedStories(shared.results.cells, shared.storiesOf, target);
  await writeViews(shared, target);
  printRun({ results: shared.results, folder: target }, reporter);
  printLocation(target, reporter);
  for (const note of notesOn([shared.results], [stored.results])) tell(`note: ${note}`);
}
