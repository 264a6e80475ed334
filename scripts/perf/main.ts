// Measures what the harness costs beyond the agent, and how fair its scores are. docs/performance.md and docs/scores.md
// give the methods.

import { availableParallelism } from "node:os";
import { Command } from "commander";
import { table } from "../../bench/report/markdown.ts";
import { UsageError } from "../../bench/support/errors.ts";
import { createScratch } from "../../bench/system/scratch.ts";
import { measureAtlas } from "./atlas.ts";
import type { Figure, Setting } from "./figure.ts";
import { measurePage } from "./page.ts";
import { measurePlugin } from "./plugin.ts";
import { measureScale } from "./scale.ts";
import { measureScan } from "./scan.ts";
import { measureScores } from "./scores.ts";
import { measureStartUps } from "./start-ups.ts";
import { measureTerminal } from "./terminal.ts";
import { measureWatch } from "./watch.ts";

const PARTS: Record<string, (setting: Setting) => Promise<Figure[]>> = {
  atlas: measureAtlas,
  scan: measureScan,
  page: measurePage,
  scale: measureScale,
  plugin: measurePlugin,
  "start-ups": measureStartUps,
  watch: measureWatch,
  terminal: measureTerminal,
  scores: measureScores,
};

const command = new Command("npm run perf --")
  .argument("[parts...]", `some of ${Object.keys(PARTS).join(", ")} (default: all)`)
  .option("--rounds <n>", "how often the short parts are measured", "3")
  .parse();
const names = command.args.length > 0 ? command.args : Object.keys(PARTS);
const figures: Figure[] = [];

await using scratch = await createScratch();
const setting = {
  scratch: scratch.path,
  jobs: availableParallelism(),
  rounds: Number(command.opts().rounds),
};
for (const name of names) {
  const measure = PARTS[name];
  if (!measure)
    throw new UsageError(`There is no part "${name}". Choose from ${Object.keys(PARTS).join(", ")}.`);
  figures.push(...(await measure(setting)));
}

console.log(`Node ${process.versions.node}, ${setting.jobs} cores.\n`);
const rows = figures.map(({ name, value, limit, detail }) => [
  name,
  String(Number(value.toFixed(2))),
  `≤ ${limit}`,
  value <= limit ? "met" : "missed",
  detail,
]);
console.log(table(["Measure", "Result", "Target", "", "From"], rows));
process.exitCode = figures.every(({ value, limit }) => value <= limit) ? 0 : 1;
