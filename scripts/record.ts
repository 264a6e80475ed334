// Runs the verdict tables with the real agents, and stores their evidence again:
//   npm run record -- [FILE...]
// Once all of them have passed, the recordings that those files no longer make are removed.

import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { execa } from "execa";
import { packageRoot } from "../bench/support/locations.ts";

const TABLES = join(packageRoot, "test/tables");
const RECORDINGS = join(packageRoot, "test/recordings");
const nameOf = (file: string) => basename(file, ".test.ts");

const known = readdirSync(TABLES).map(nameOf);
const asked = process.argv.slice(2).map(nameOf);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`test/tables has no ${unknown}.test.ts. Name any of ${known.join(", ")}, or none for all.`);
  process.exit(2);
}

const start = Date.now();
const files = (asked.length > 0 ? asked : known).map((name) => join(TABLES, `${name}.test.ts`));
// As in CI, a table whose prerequisite is missing fails. A skip would lose its recording.
const { failed } = await execa("vitest", ["run", ...files], {
  cwd: packageRoot,
  env: { LEAK_BENCH_RECORD: "1", CI: "true" },
  preferLocal: true,
  stdio: "inherit",
  reject: false,
});
if (failed) process.exit(1);

for (const name of asked.length > 0 ? asked : readdirSync(RECORDINGS)) {
  const folder = join(RECORDINGS, name);
  for (const file of existsSync(folder) ? readdirSync(folder) : [])
    if (statSync(join(folder, file)).mtimeMs < start) rmSync(join(folder, file));
}
