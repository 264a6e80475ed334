import { join } from "node:path";
import type { Comparison } from "../compare/compare.ts";
import type { Results } from "../core/results.ts";
import { VIEW_FILES } from "../results/ownership.ts";
import { unwritable, writeResults } from "../results/store.ts";
import { withScores } from "../score/scores.ts";
import { writeAtomic } from "../support/write.ts";
import { renderHtml } from "./html/page.ts";
import { renderMarkdown } from "./markdown.ts";
import { type Compared, type ReportSource, sourceOf } from "./source.ts";

/** Writes `results.json` and every view of it. */
export async function writeReports(results: Results, folder: string, comparison?: Comparison): Promise<void> {
  await writeResults(withScores(results), folder);
  await writeViews(sourceOf({ results, folder }), folder, comparison && { comparison });
}

export async function writeViews(source: ReportSource, folder: string, compared?: Compared): Promise<void> {
  const [{ results }, comparison] = [source, compared?.comparison];
  const { renderJunit } = await import("./junit.ts");
  try {
    await writeAtomic(join(folder, VIEW_FILES.html), renderHtml(source, compared));
    await writeAtomic(join(folder, VIEW_FILES.junit), renderJunit(results, comparison?.gaps));
    await writeAtomic(
      join(folder, VIEW_FILES.markdown),
      renderMarkdown(results, comparison, compared?.before?.results),
    );
  } catch (error) {
    throw unwritable(folder, error);
  }
}
