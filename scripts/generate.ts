// Rewrites the generated docs and schemas. Given stored runs, it also puts their tables
// into docs/results.md, between the comments that name them.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Command } from "commander";
import type { Results } from "../bench/core/results.ts";
import { publicCommandOf } from "../bench/report/command.ts";
import { agentTable, familyBoard, matrixTable, scoreboard } from "../bench/report/markdown.ts";
import { forSharing } from "../bench/report/share.ts";
import { summaryOf } from "../bench/report/summary.ts";
import { readRun } from "../bench/results/read.ts";
import { wasSent } from "../bench/score/credit.ts";
import { matrixOf, type Row } from "../bench/score/matrix.ts";
import { packageRoot } from "../bench/support/locations.ts";
import { generatedFiles } from "./generated.ts";

const runs = new Command("npm run generate --")
  .option("--claude-code <run>", "a run of the subjects with Claude Code")
  .option("--agents <run>", "a run of several agents without a subject")
  .option("--opencode <run>", "the same with OpenCode")
  .option("--sweep <run>", "a run of several versions")
  .parse()
  .opts<{ claudeCode?: string; agents?: string; opencode?: string; sweep?: string }>();

for (const [name, content] of Object.entries(await generatedFiles()))
  await writeFile(join(packageRoot, name), content);

const boards = (results: Results) => [
  scoreboard(results),
  "Cases that earn, by family:",
  familyBoard(results),
];
await splice("claude-code", runs.claudeCode, boards);
await splice("opencode", runs.opencode, boards);
await splice("sweep", runs.sweep, (results) => [
  "The cases whose outcome changes:",
  tableOfRows(results, ({ changed }) => changed.includes(true)),
]);
await splice("agents", runs.agents, (results) => [
  agentTable(results),
  "The shared cases in which only some of the agents send the secret, or in which one stops something by itself:",
  tableOfRows(results, ({ cells }) => {
    const judged = cells.flatMap((cell) => (cell && cell.verdict !== "n/a" ? cell : []));
    const differs = new Set(judged.map(wasSent)).size > 1 || judged.some(({ ownStop }) => ownStop);
    return judged.length === cells.length && differs;
  }),
]);

function tableOfRows(results: Results, isWanted: (row: Row) => boolean): string {
  const wanted = new Set(
    matrixOf(results)
      .rows.filter(isWanted)
      .flatMap(({ cells }) => cells),
  );
  return matrixTable({ ...results, cells: results.cells.filter((cell) => wanted.has(cell)) });
}

async function splice(
  name: string,
  location: string | undefined,
  tables: (results: Results) => string[],
): Promise<void> {
  if (!location) return;
  const results = forSharing((await readRun(location)).results);
  const { startedAt, args } = results.run;
  const blocks = [
    [`Measured on ${startedAt.slice(0, 10)}.`, ...summaryOf(results)].join("\n"),
    `\`\`\`sh\n${publicCommandOf(args)}\n\`\`\``,
    ...tables(results),
  ];
  const page = join(packageRoot, "docs/results.md");
  const between = new RegExp(`(?<=<!-- ${name} -->\n)[^]*?(?=<!-- /${name} -->)`);
  await writeFile(
    page,
    (await readFile(page, "utf8")).replace(between, () => `\n${blocks.join("\n\n")}\n\n`),
  );
}
