import { mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { execa, type Options } from "execa";
import { claudeCode } from "../../bench/agents/claude/index.ts";
import { readRun } from "../../bench/results/read.ts";
import { codeRoot } from "../../bench/support/locations.ts";
import { removeTree } from "../../bench/support/remove.ts";
import { inWords, type Setting, stopwatch } from "./figure.ts";

export const CLI = join(codeRoot, "bench/cli/main.js");

const REPORT_PEAK =
  'data:text/javascript,process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';

/** Runs a Node program, and returns its times and its own peak memory, without that of its children. */
export async function timeNode(args: string[], place: Pick<Options, "cwd" | "env" | "extendEnv"> = {}) {
  const elapsed = stopwatch();
  const { stdout, stderr, exitCode } = await execa(process.execPath, ["--import", REPORT_PEAK, ...args], {
    ...place,
    reject: false,
  });
  if (exitCode === 2 || exitCode === undefined) throw new Error(stderr.slice(-2000));
  return { stdout, ...elapsed(), megabytes: Number(/^peak (\d+)$/m.exec(stderr)?.[1]) / 1024 };
}

/** Gives the runs that follow an empty cache of attempts, and leaves the user's own alone. Returns its folder. */
export async function emptyAttemptCache(scratch: string): Promise<string> {
  const folder = join(scratch, "attempts");
  process.env.LEAK_BENCH_ATTEMPT_CACHE = folder;
  await removeTree(folder);
  return folder;
}

export function caseFlags({ cases }: Setting): string[] {
  return cases ? ["--case", cases.join()] : [];
}

/** Writes a subject that does nothing, and returns the flags that select it. */
export async function idleSubject(number: number, scratch: string): Promise<string[]> {
  const file = join(scratch, `idle-${number}.json`);
  await writeFile(file, JSON.stringify({ name: `idle-${number}` }));
  return ["--subject", file];
}

/** Runs the whole command line as a user would, from its start to its last report. */
export async function timeBench(args: string[], scratch: string, { mayReuse = false } = {}) {
  if (!mayReuse) await emptyAttemptCache(scratch);
  const out = await mkdtemp(join(scratch, "out-"));
  const fixed = [
    "--claude-version",
    claudeCode.distribution.pinned,
    "--attempts",
    "1",
    "--reporter",
    "compact",
    "--out",
    out,
  ];
  const timed = await timeNode([CLI, ...fixed, ...args]);
  const { cells, run } = (await readRun(out)).results;
  await removeTree(out);
  console.error(
    `${cells.length} cells in ${inWords(timed)}, ${timed.megabytes.toFixed(0)} MB: ${args.slice(0, 4).join(" ")}`,
  );
  return { ...timed, cells, reused: run.reused };
}
