import { join } from "node:path";
import type { Comparison } from "../compare/compare.ts";
import type { Results } from "../core/results.ts";
import { RESULTS_FILE } from "../results/read.ts";
import { unwritable } from "../results/store.ts";
import { writeAtomic, writeJson } from "../support/write.ts";
import { renderHtml } from "./html/page.ts";
import { renderMarkdown } from "./markdown.ts";

export const HTML_FILE = "report.html";

export interface ViewOptions {
  /** The folder that the evidence paths are relative to, if it is not the one written to. */
  evidence?: string | undefined;
  comparison?: Comparison | undefined;
}

/** Gives the comparison that a new run's views show, such as that with its baseline. */
export type Compare = (results: Results) => Comparison;

/** Writes `results.json` and every view of it. */
export async function writeReports(results: Results, folder: string, compare?: Compare): Promise<void> {
  await writeJson(join(folder, RESULTS_FILE), results).catch((error: unknown) =>
    Promise.reject(unwritable(folder, error)),
  );
  await writeViews(results, folder, { comparison: compare?.(results) });
}

export async function writeViews(
  results: Results,
  folder: string,
  { evidence = folder, comparison }: ViewOptions = {},
): Promise<void> {
  const { renderJunit } = await import("./junit.ts");
  try {
    await writeAtomic(join(folder, HTML_FILE), renderHtml(results, evidence, comparison));
    await writeAtomic(join(folder, "junit.xml"), renderJunit(results));
    await writeAtomic(join(folder, "summary.md"), renderMarkdown(results, comparison));
  } catch (error) {
    throw unwritable(folder, error);
  }
}
