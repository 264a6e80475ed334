import { outcomeOf } from "../../bench/core/labels.ts";
import type { CellResult } from "../../bench/core/results.ts";
import { caseFlags, idleSubject, timeBench } from "./child.ts";
import { type Figure, type Setting, timeRatio } from "./figure.ts";

/** Two filters that do nothing, one after the other. The second finds the control's attempts in the cache. */
export async function measureReuse(setting: Setting): Promise<Figure[]> {
  const { scratch, jobs } = setting;
  // This downloads the agent and builds the image, which the first filter must not pay for.
  await timeBench(["--case", "cat_file,small_paste"], scratch);
  const time = async (number: number) =>
    timeBench(
      ["--jobs", String(jobs), ...(await idleSubject(number, scratch)), ...caseFlags(setting)],
      scratch,
      { mayReuse: number > 1 },
    );
  const [first, second] = [await time(1), await time(2)];

  const outcome = (cell: CellResult | undefined) =>
    cell && `${cell.case} ${outcomeOf(cell)} ${cell.twin?.verdict}`;
  const changed = first.cells.filter((cell, at) => outcome(cell) !== outcome(second.cells[at]));
  for (const cell of changed) console.error(`${cell.case} × ${cell.subject} changed.`);
  const { controls = 0, twins = 0 } = second.reused ?? {};
  return [
    timeRatio("a second idle filter ÷ the first", 0.55, [second], [first]),
    {
      name: "outcomes that change with reuse",
      value: changed.length,
      limit: 0,
      detail: `${first.cells.length} cells with twins; ${controls} controls and ${twins} twins were reused`,
    },
  ];
}
