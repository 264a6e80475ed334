import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { claudeCode } from "../../bench/agents/claude/index.ts";
import { readRun } from "../../bench/results/read.ts";
import { codeRoot } from "../../bench/support/locations.ts";
import { removeTree } from "../../bench/support/remove.ts";

const REPORT_PEAK =
  'data:text/javascript,process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';

/** Runs a Node program, and returns its wall time and its own peak memory, without that of its children. */
export async function timeNode(args: string[]) {
  const { stdout, stderr, durationMs, exitCode } = await execa(
    process.execPath,
    ["--import", REPORT_PEAK, ...args],
    { reject: false },
  );
  if (exitCode === 2 || exitCode === undefined) throw new Error(stderr.slice(-2000));
  return { stdout, seconds: durationMs / 1000, megabytes: Number(/^peak (\d+)$/m.exec(stderr)?.[1]) / 1024 };
}

/** Runs the whole command line as a user would, from its start to its last report. */
export async function timeBench(args: string[], scratch: string) {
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
  const timed = await timeNode([join(codeRoot, "bench/cli/main.js"), ...fixed, ...args]);
  const { cells } = (await readRun(out)).results;
  await removeTree(out);
  console.error(
    `${cells.length} cells in ${timed.seconds.toFixed(1)} s, ${timed.megabytes.toFixed(0)} MB: ${args.slice(0, 4).join(" ")}`,
  );
  return { ...timed, cells };
}
