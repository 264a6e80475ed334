import { stat } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { sourceOf } from "../../bench/report/source.ts";
import { writeViews } from "../../bench/report/write.ts";
import { VIEW_FILES } from "../../bench/results/ownership.ts";
import { readRun } from "../../bench/results/read.ts";
import { megabytes } from "../../bench/support/limits.ts";
import { packageRoot } from "../../bench/support/locations.ts";
import { launchChromium } from "../chromium.ts";
import { type Figure, median, type Setting } from "./figure.ts";

/** Opens a report of 5,000 cells, each a copy of a stored one with its story. */
export async function measurePage({ scratch, rounds }: Setting): Promise<Figure[]> {
  const { results, folder } = await readRun(join(packageRoot, "test/fixtures/report-v1"));
  const cells = Array.from(
    { length: 5000 },
    (_, at) => results.cells[at % results.cells.length] ?? [],
  ).flat();
  const spread = cells.map((cell, at) => ({
    ...cell,
    id: String(at),
    case: `case_${Math.floor(at / 20)}`,
    subject: `subject-${at % 20}`,
  }));
  await writeViews(sourceOf({ results: { ...results, cells: spread }, folder }), scratch);
  const file = join(scratch, VIEW_FILES.html);

  await using browser = await launchChromium();
  const seconds: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const page = await browser.newPage();
    const start = performance.now();
    await page.goto(pathToFileURL(file).href);
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    seconds.push((performance.now() - start) / 1000);
    await page.close();
  }
  return [
    {
      name: "opening a report of 5,000 cells, seconds",
      value: median(seconds),
      limit: 2,
      detail: `a page of ${megabytes((await stat(file)).size)}`,
    },
  ];
}
