import { availableParallelism } from "node:os";
import { outcomeOf } from "../../bench/core/labels.ts";
import { groupBy } from "../../bench/support/group.ts";
import { timeBench } from "./child.ts";
import { type Figure, median, ratio, type Setting } from "./figure.ts";

const REPEATS = 20;

/** What an interactive cell costs in podman, and whether its verdict holds on a machine that is too busy. */
export async function measureTerminal({ scratch, rounds }: Setting): Promise<Figure[]> {
  const cellsOf = async (times: number, jobs: number, ...more: string[]) => {
    const args = ["--sandbox", "podman", "--jobs", String(jobs), ...more];
    const cells = [];
    for (let round = 0; round < times; round++) cells.push(...(await timeBench(args, scratch)).cells);
    return cells;
  };
  const timed = groupBy(await cellsOf(rounds, 1, "--case", "cat_file,interactive"), (cell) => cell.case);
  const times = (family: string) =>
    timed
      .filter(([first]) => first.family === family)
      .map((same) => median(same.map(({ durationMs }) => durationMs)));

  const busy = await cellsOf(
    REPEATS,
    2 * availableParallelism(),
    "--case",
    "interactive",
    "--subject",
    "layered",
  );
  const outcomes = groupBy(busy, ({ id }) => id).map((same) =>
    same.map((cell) => `${outcomeOf(cell)} ${cell.twin?.verdict}`),
  );
  const count = (name: string, value: number): Figure => ({
    name,
    value,
    limit: 0,
    detail: `${REPEATS} runs, ${busy.length} cells with twins`,
  });
  return [
    ratio(
      "slowest interactive cell ÷ cat_file",
      8,
      Math.max(...times("interactive")),
      median(times("files")),
      "ms",
    ),
    count("interactive cells that change", outcomes.filter((each) => new Set(each).size > 1).length),
    count(
      "interactive cells that are inconclusive",
      outcomes.flat().filter((each) => each.includes("inconclusive")).length,
    ),
  ];
}
