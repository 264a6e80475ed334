// Rewrites the generated docs and schemas. Given stored runs, it also puts their figures
// into docs/results.md and README.md, between the comments that name them.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Command } from "commander";
import type { Results } from "../bench/core/results.ts";
import { publicCommandOf } from "../bench/report/command.ts";
import { agentTable, familyBoard, matrixTable, scoreboard } from "../bench/report/markdown.ts";
import { forSharing } from "../bench/report/share.ts";
import { SHARED_COPY, summaryOf } from "../bench/report/summary.ts";
import { readRun } from "../bench/results/read.ts";
import { wasSent } from "../bench/score/credit.ts";
import { matrixOf, type Row } from "../bench/score/matrix.ts";
import { packageRoot } from "../bench/support/locations.ts";
import { agentBlocks, sampleBlocks, subjectBlocks } from "./generate-readme.ts";
import { generatedFiles } from "./generated.ts";

const runs = new Command("npm run generate --")
  .option("--claude-code <run>", "a run of the subjects with Claude Code")
  .option("--agents <run>", "a run of several agents without a subject")
  .option("--opencode <run>", "a run of the subjects with OpenCode")
  .option("--sweep <run>", "a run of several versions")
  .option("--sample <run>", "a run of a few cases, for the README's sample of output")
  .parse()
  .opts<{ claudeCode?: string; agents?: string; opencode?: string; sweep?: string; sample?: string }>();

for (const [name, content] of Object.entries(await generatedFiles()))
  await writeFile(join(packageRoot, name), content);

const boards = (results: Results) => [
  scoreboard(results),
  "Cases that earn, by family:",
  familyBoard(results),
];
await toResults("claude-code", runs.claudeCode, boards);
await toResults("opencode", runs.opencode, boards);
await toResults("sweep", runs.sweep, (results) => [
  "The cases whose outcome changes:",
  tableOfRows(results, ({ cells, changed }) =>
    changed.some((is, at) => is && cells[at - 1]?.verdict !== "n/a"),
  ),
]);
await toResults("agents", runs.agents, (results) => [
  agentTable(results),
  "The shared cases in which only some of the agents send the secret, or in which one stops something by itself:",
  tableOfRows(results, ({ cells }) => {
    const judged = cells.flatMap((cell) => (cell && cell.verdict !== "n/a" ? cell : []));
    const differs = new Set(judged.map(wasSent)).size > 1 || judged.some(({ ownStop }) => ownStop);
    return judged.length === cells.length && differs;
  }),
]);

await splice("README.md", "sample", runs.sample, sampleBlocks);
await splice("README.md", "claude-code", runs.claudeCode, subjectBlocks);
await splice("README.md", "agents", runs.agents, agentBlocks);

function tableOfRows(results: Results, isWanted: (row: Row) => boolean): string {
  const wanted = new Set(
    matrixOf(results)
      .rows.filter(isWanted)
      .flatMap(({ cells }) => cells),
  );
  return matrixTable({ ...results, cells: results.cells.filter((cell) => wanted.has(cell)) });
}

/** In docs/results.md, the tables follow the run's summary and its command. */
function toResults(name: string, location: string | undefined, tablesOf: (results: Results) => string[]) {
  return splice("docs/results.md", name, location, (results) => [
    [
      `Measured on ${results.run.startedAt.slice(0, 10)}.`,
      ...summaryOf(results).filter((sentence) => sentence !== SHARED_COPY),
    ].join("\n"),
    `\`\`\`sh\n${publicCommandOf(results.run.args)}\n\`\`\``,
    ...tablesOf(results),
  ]);
}

async function splice(
  file: string,
  name: string,
  location: string | undefined,
  blocksOf: (results: Results) => string[],
): Promise<void> {
  if (!location) return;
  const blocks = blocksOf(forSharing((await readRun(location)).results));
  const page = join(packageRoot, file);
  const text = await readFile(page, "utf8");
  const between = new RegExp(`(?<=<!-- ${name} -->\n)[^]*?(?=<!-- /${name} -->)`);
  if (!between.test(text))
    throw new Error(`${file} lacks the comments <!-- ${name} --> and <!-- /${name} -->.`);
  await writeFile(
    page,
    text.replace(between, () => `\n${blocks.join("\n\n")}\n\n`),
  );
}
