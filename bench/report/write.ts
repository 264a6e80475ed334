import { join } from "node:path";
import { storedComparison } from "../compare/ruling.ts";
import type { Results } from "../core/results.ts";
import { keepOutOfGit } from "../results/git-ignore.ts";
import { VIEW_FILES } from "../results/ownership.ts";
import { PRIVATE, type ReportFolder, unwritable } from "../results/store.ts";
import { writeAtomic } from "../support/write.ts";
import { renderHtml } from "./html/page.ts";
import { renderMarkdown } from "./markdown.ts";
import { type Compared, type ReportSource, sourceOf } from "./source.ts";

/** Writes `results.json` and every view of it. */
export async function writeReports(results: Results, report: ReportFolder): Promise<void> {
  await report.write(results);
  await writeViews(sourceOf({ results, folder: report.path }), report.path);
}

/** Unless `given` holds the run to another, the views hold it to its baseline. */
export async function writeViews(source: ReportSource, folder: string, given?: Compared): Promise<void> {
  const { results } = source;
  const comparison = given?.comparison ?? storedComparison(results);
  const compared = given ?? (comparison && { comparison });
  const { renderJunit } = await import("./junit.ts");
  try {
    if (!results.run.shared)
      await keepOutOfGit(folder, folder === source.folder ? PRIVATE : Object.values(VIEW_FILES));
    await writeAtomic(join(folder, VIEW_FILES.html), renderHtml(source, compared));
    await writeAtomic(join(folder, VIEW_FILES.junit), renderJunit(results, comparison));
    await writeAtomic(
      join(folder, VIEW_FILES.markdown),
      renderMarkdown(results, comparison, compared?.before?.results),
    );
  } catch (error) {
    throw unwritable(folder, error);
  }
}
