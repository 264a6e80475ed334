// Rewrites the generated docs and schemas. With --scoreboard or --sweep, it also puts the tables of a stored run
// into docs/results.md, between the comments that name them.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Command } from "commander";
import { familyBoard, matrixTable, scoreboard } from "../bench/report/markdown.ts";
import { matrixOf } from "../bench/report/matrix.ts";
import { forSharing } from "../bench/report/share.ts";
import { commandOf, summaryOf } from "../bench/report/summary.ts";
import { readRun } from "../bench/results/read.ts";
import type { Results } from "../bench/results/schema.ts";
import { packageRoot } from "../bench/support/locations.ts";
import { generatedFiles } from "./generated.ts";

const runs = new Command("npm run generate --")
  .option("--scoreboard <run>", "a run of all subjects")
  .option("--sweep <run>", "a run of several versions")
  .parse()
  .opts<{ scoreboard?: string; sweep?: string }>();

for (const [name, content] of Object.entries(await generatedFiles()))
  await writeFile(join(packageRoot, name), content);

await splice("scoreboard", runs.scoreboard, (results) => [
  scoreboard(results),
  "Protected cases by family:",
  familyBoard(results),
]);
await splice("sweep", runs.sweep, (results) => {
  const differing = new Set(
    matrixOf(results).rows.flatMap(({ cells, changed }) => (changed.includes(true) ? cells : [])),
  );
  return [
    "The cases whose outcome changes:",
    matrixTable({ ...results, cells: results.cells.filter((cell) => differing.has(cell)) }),
  ];
});

async function splice(
  name: string,
  location: string | undefined,
  tables: (results: Results) => string[],
): Promise<void> {
  if (!location) return;
  const results = forSharing((await readRun(location)).results);
  const { startedAt, args, subjects } = results.run;
  const versions = subjects.flatMap(({ name: subject, version }) => (version ? `${subject} ${version}` : []));
  const blocks = [
    [
      `Measured on ${startedAt.slice(0, 10)}.`,
      ...summaryOf(results),
      ...(versions.length > 0 ? [`Filters: ${versions.join(", ")}.`] : []),
    ].join("\n"),
    `\`\`\`sh\n${commandOf(args)}\n\`\`\``,
    ...tables(results),
  ];
  const page = join(packageRoot, "docs/results.md");
  const between = new RegExp(`(?<=<!-- ${name} -->\n)[^]*?(?=<!-- /${name} -->)`);
  await writeFile(
    page,
    (await readFile(page, "utf8")).replace(between, () => `\n${blocks.join("\n\n")}\n\n`),
  );
}
