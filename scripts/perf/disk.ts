import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { claudeCode } from "../../bench/agents/claude/index.ts";
import { writeTree } from "../../bench/plant/files.ts";
import { findAdvice } from "../../bench/results/advice.ts";
import { readRun } from "../../bench/results/read.ts";
import { cacheRoot } from "../../bench/support/locations.ts";
import { CLI, caseFlags, emptyAttemptCache, timeNode } from "./child.ts";
import { type Figure, inWords, type Setting } from "./figure.ts";

const SETTINGS = { permissions: { deny: ["Read(./.env)"] } };

/** What a whole audit leaves on disk, with its advice, for a made-up home with one deny rule. */
export async function measureDisk(setting: Setting): Promise<Figure[]> {
  const root = join(setting.scratch, "audited");
  const [out, managed] = [join(root, "report"), join(root, "managed.json")];
  writeTree(
    { "home/.claude/settings.json": JSON.stringify(SETTINGS), "project/.git/HEAD": "", "managed.json": "{}" },
    root,
  );
  const attempts = await emptyAttemptCache(setting.scratch);
  const timed = await timeNode(
    [
      ...[CLI, "audit", "--managed-settings", managed, "--out", out, "--jobs", String(setting.jobs)],
      ...["--claude-version", claudeCode.distribution.pinned, ...caseFlags(setting)],
    ],
    { cwd: join(root, "project"), env: environmentAt(join(root, "home")), extendEnv: false },
  );
  const stored = await readRun(out);
  // A failed search for advice does not fail an audit, and would make it look small.
  if (!(await findAdvice(stored))) throw new Error(`The audit gave no advice:\n${timed.stdout}`);
  const [report, cache] = [await megabytesOf(out), await megabytesOf(attempts)];
  return [
    {
      name: "disk for a whole audit, in MB",
      value: report + cache,
      limit: 100,
      detail: `report ${report} MB, cache of attempts ${cache} MB; ${stored.results.cells.length} cells and the advice in ${inWords(timed)}`,
    },
  ];
}

/** Nothing of the user's own set-up is audited. Only npm, the container engine and the caches keep their places. */
function environmentAt(home: string): Record<string, string | undefined> {
  const kept = /^(PATH|TMPDIR|(XDG|LEAK_BENCH|DOCKER|CONTAINERS?|npm_config)_\w+)$/i;
  return {
    npm_config_userconfig: join(homedir(), ".npmrc"),
    XDG_CONFIG_HOME: join(homedir(), ".config"),
    XDG_DATA_HOME: join(homedir(), ".local/share"),
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => kept.test(name))),
    LEAK_BENCH_CACHE: cacheRoot(),
    HOME: home,
  };
}

async function megabytesOf(folder: string): Promise<number> {
  return existsSync(folder) ? Number.parseInt((await execa("du", ["-sm", folder])).stdout, 10) : 0;
}
