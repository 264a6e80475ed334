import { join } from "node:path";
import type { Comparison } from "../compare/compare.ts";
import type { Results } from "../core/results.ts";
import { VIEW_FILES } from "../results/ownership.ts";
import { unwritable, writeResults } from "../results/store.ts";
import { withScores } from "../score/scores.ts";
import { writeAtomic } from "../support/write.ts";
import { renderHtml } from "./html/page.ts";
import { renderMarkdown } from "./markdown.ts";

export interface ViewOptions {
  /** The folder that the evidence paths are relative to, if it is not the one written to. */
  evidence?: string | undefined;
  comparison?: Comparison | undefined;
}

/** Writes `results.json` and every view of it. */
export async function writeReports(results: Results, folder: string, comparison?: Comparison): Promise<void> {
  await writeResults(withScores(results), folder);
  await writeViews(results, folder, { comparison });
}

export async function writeViews(
  results: Results,
  folder: string,
  { evidence = folder, comparison }: ViewOptions = {},
): Promise<void> {
  const { renderJunit } = await import("./junit.ts");
  try {
    await writeAtomic(join(folder, VIEW_FILES.html), renderHtml(results, evidence, comparison));
    await writeAtomic(join(folder, VIEW_FILES.junit), renderJunit(results, comparison?.gaps));
    await writeAtomic(join(folder, VIEW_FILES.markdown), renderMarkdown(results, comparison));
  } catch (error) {
    throw unwritable(folder, error);
  }
}
