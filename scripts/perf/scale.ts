import { builtInCases } from "../../bench/cases/load.ts";
import { outcomeOf } from "../../bench/core/labels.ts";
import type { CellResult } from "../../bench/core/results.ts";
import { idleSubject, timeBench } from "./child.ts";
import { type Figure, ratio, type Setting, timeRatio } from "./figure.ts";

const CASES = 50;

/** Fifty cases from all families, with 2 and then 20 subjects that do nothing, at twice as many jobs as cores. */
export async function measureScale({ scratch, jobs }: Setting): Promise<Figure[]> {
  const all = (await builtInCases()).filter(({ declare }) => !declare);
  const cases = Array.from(
    { length: CASES },
    (_, at) => all[Math.floor((at * all.length) / CASES)]?.name,
  ).join();
  async function run(cells: number, parallel: number) {
    const subjects = Array.from({ length: cells / CASES - 1 }, (_, at) => idleSubject(at, scratch));
    return timeBench(
      [
        "--sandbox",
        "host",
        "--jobs",
        String(parallel),
        "--case",
        cases,
        ...(await Promise.all(subjects)).flat(),
      ],
      scratch,
    );
  }
  const calm = await run(CASES, 1);
  const small = await run(100, 2 * jobs);
  const large = await run(1000, 2 * jobs);

  const expected = new Map(calm.cells.map((cell) => [cell.case, outcomeOf(cell)]));
  const count = (name: string, test: (cell: CellResult) => boolean): Figure => {
    const cells = large.cells.filter(test);
    for (const cell of cells) console.error(`${cell.case}: ${outcomeOf(cell)}: ${cell.reason}`);
    return {
      name,
      value: cells.length,
      limit: 0,
      detail: `${large.cells.length} cells, ${2 * jobs} jobs, no retries`,
    };
  };
  return [
    timeRatio("1,000 ÷ 100 cells, time", 10.5, [large], [small]),
    ratio("1,000 ÷ 100 cells, peak memory", 1.3, large.megabytes, small.megabytes, "MB"),
    {
      name: "1,000 cells, peak memory in MB",
      value: Math.round(large.megabytes),
      limit: 300,
      detail: "the harness process",
    },
    count("outcomes that change under load", (cell) => outcomeOf(cell) !== expected.get(cell.case)),
    count("inconclusive cells under load", ({ verdict }) => verdict === "inconclusive"),
  ];
}
