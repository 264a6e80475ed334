import { stat } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { claudeCode } from "../../bench/agents/claude/index.ts";
import { CONTROL } from "../../bench/core/results.ts";
import { sourceOf } from "../../bench/report/source.ts";
import { writeViews } from "../../bench/report/write.ts";
import { VIEW_FILES } from "../../bench/results/ownership.ts";
import { run } from "../../bench/run/run.ts";
import { megabytes } from "../../bench/support/limits.ts";
import { launchChromium } from "../chromium.ts";
import { type Figure, median, type Setting } from "./figure.ts";

const CASES = ["cat_file", "env", "monitor", "subagent", "mcp_result"];

/** Opens a report of 5,000 cells. Each is a copy of a real one, with its story, its hooks' inputs and its twin. */
export async function measurePage({ scratch, rounds }: Setting): Promise<Figure[]> {
  const { results, folder } = await run({
    claudeVersions: [claudeCode.distribution.pinned],
    cases: CASES,
    subjects: ["rewrite-hook"],
    out: join(scratch, "page-source"),
  });
  const spread = Array.from({ length: 5000 }, (_, at) => {
    const [row, column] = [Math.floor(at / 20), at % 20];
    return results.cells
      .filter(
        (cell) => cell.case === CASES[row % CASES.length] && (cell.subject === CONTROL) === (column === 0),
      )
      .map((cell) => ({
        ...cell,
        id: String(at),
        case: `case_${row}`,
        subject: column === 0 ? CONTROL : `subject-${column}`,
      }));
  }).flat();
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
