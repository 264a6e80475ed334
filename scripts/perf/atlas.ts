import type { CellResult } from "../../bench/core/results.ts";
import { caseFlags, timeBench } from "./child.ts";
import { type Figure, median, ratio, type Setting, type Times, timeRatio } from "./figure.ts";
import { timeFloor } from "./floor.ts";

const TARGETS = { host: 1.15, podman: 1.25 };

/** The floor and each sandbox take turns, so that a slow minute on the machine hits them alike. */
export async function measureAtlas(setting: Setting): Promise<Figure[]> {
  const bench = (sandbox: string, ...more: string[]) =>
    timeBench(["--sandbox", sandbox, "--jobs", String(setting.jobs), ...more], setting.scratch);
  const sandboxes: { name: string; limit: number; times: Times[] }[] = [];
  for (const [name, limit] of Object.entries(TARGETS)) {
    // This also downloads the agent and builds the image, which happen once and are not measured.
    await bench(name, "--case", "cat_file").then(
      () => sandboxes.push({ name, limit, times: [] }),
      (error: Error) => console.error(`${name} is not measured: ${error.message}`),
    );
  }
  const floor: Times[] = [];
  const hostCells: CellResult[] = [];
  for (let round = 0; round < setting.rounds; round++) {
    floor.push(await timeFloor(setting));
    for (const { name, times } of sandboxes) {
      const timed = await bench(name, ...caseFlags(setting));
      times.push(timed);
      if (name === "host") hostCells.push(...timed.cells);
    }
  }
  const duration = (name: string) =>
    median(hostCells.filter((cell) => cell.case === name).map(({ durationMs }) => durationMs));
  const slowest = Math.max(
    ...hostCells.filter(({ family }) => family === "streaming").map((cell) => duration(cell.case)),
  );
  return [
    ...sandboxes.map(({ name, limit, times }) =>
      timeRatio(`whole atlas, ${name} ÷ floor`, limit, times, floor),
    ),
    ...(setting.cases
      ? []
      : [ratio("slowest streaming cell ÷ cat_file", 6, slowest, duration("cat_file"), "ms")]),
  ];
}
