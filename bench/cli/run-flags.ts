import { existsSync } from "node:fs";
import { Command, InvalidArgumentError } from "commander";
import { DEFAULT_LIVE_MODEL } from "../model/live.ts";
import type { RunOptions } from "../plan/options.ts";
import { SHAPES, type Shape } from "../plant/shapes.ts";
import type { Surface } from "../results/schema.ts";

/** What commander makes of the flags that describe a run. */
export interface RunFlags
  extends Pick<
    RunOptions,
    | "claudeBin"
    | "upstream"
    | "sandbox"
    | "baseImage"
    | "attempts"
    | "repeat"
    | "jobs"
    | "timeout"
    | "cellTimeout"
    | "maxCost"
    | "shard"
    | "keepTranscripts"
    | "out"
    | "resume"
    | "settings"
  > {
  case?: string[];
  subject?: string[];
  pluginDir?: string[];
  agent?: string[];
  claudeVersion?: string[];
  opencodeVersion?: string[];
  model?: string[];
  live?: boolean;
  shape?: string[];
  failOn?: string[];
}

/** The flags that say what one cell is and where it runs. */
export function addCellFlags(command: Command): Command {
  return command
    .option("--case <list>", "cases: names, families, globs, files or all (default: all)", list)
    .option("--subject <list>", "subjects: names, globs, files, a+b or all (bare always runs)", list)
    .option("--plugin-dir <dir>", "add a Claude Code plugin as a subject", repeated)
    .option("--settings <file>", "add a Claude Code settings file as a subject", repeated)
    .option("--agent <list>", "claude-code, opencode (default: claude-code)", list)
    .option("--model <list>", "live models, or scripted (default: scripted)", list)
    .option("--live", `the same as --model ${DEFAULT_LIVE_MODEL}`)
    .option("--upstream <url>", "where live requests go (default: the Anthropic API)")
    .option("--shape <list>", `the canary's kind: ${SHAPES.join(", ")} or all`, list)
    .option("--sandbox <name>", "podman, docker or host (default: the first that works)")
    .option("--base-image <image>", "the image that the sandbox's is built on")
    .option("--attempts <n>", "tries for an inconclusive cell (default: 2)", number)
    .option("--repeat <n>", "run each cell n times and give leak rates", number)
    .option("--jobs <n>", "agents at once (default: the cores, up to 8)", number)
    .option("--timeout <seconds>", "limit for the whole run", number)
    .option("--cell-timeout <seconds>", "limit for one cell (default: 120, live 300)", number)
    .option("--keep-transcripts", "keep each agent's home folder as evidence")
    .option("--out <dir>", "the report's folder (default: reports/<timestamp>)");
}

export function addRunFlags(command: Command): Command {
  return addCellFlags(command)
    .option(
      "--claude-version <list>",
      "versions, latest, ranges, A..B or last:N (default: yours, or a pinned one)",
      list,
    )
    .option("--opencode-version <list>", "the same for OpenCode", list)
    .option("--claude-bin <file>", "a Claude Code binary that you already have")
    .option("--max-cost <usd>", "start no live cell once this much is spent", number)
    .option(
      "--fail-on <list>",
      "surfaces on which a leak fails the run, or none (default: wire,transcript,egress)",
      list,
    )
    .option("--shard <i/n>", "run one of n parts of the matrix", shard)
    .option("--resume <run>", "rerun what is missing, inconclusive or changed in a run");
}

export function parseRunFlags(args: string[]): RunFlags {
  return addRunFlags(new Command().exitOverride()).parse(args, { from: "user" }).opts<RunFlags>();
}

export function optionsOf(flags: RunFlags): RunOptions {
  const {
    case: cases,
    subject,
    pluginDir,
    agent,
    claudeVersion,
    opencodeVersion,
    model,
    live,
    shape,
    failOn,
    ...rest
  } = flags;
  return {
    ...rest,
    cases,
    subjects: subject,
    pluginDirs: pluginDir,
    agents: agent,
    claudeVersions: claudeVersion,
    opencodeVersions: opencodeVersion,
    models: model ?? (live ? [DEFAULT_LIVE_MODEL] : undefined),
    shapes: shape?.includes("all") ? SHAPES : (shape as Shape[] | undefined),
    failOn: failOn?.filter((surface) => surface !== "none") as Surface[] | undefined,
  };
}

/** A comma inside a glob's braces, or in the name of a file that exists, separates nothing. */
function list(value: string, earlier: string[] = []): string[] {
  const items = existsSync(value)
    ? [value]
    : value
        .split(/,(?![^{]*\})/)
        .map((item) => item.trim())
        .filter(Boolean);
  if (items.length === 0) throw new InvalidArgumentError("Give at least one value.");
  return [...earlier, ...items];
}

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function number(value: string): number {
  if (value.trim() === "" || Number.isNaN(Number(value))) throw new InvalidArgumentError("Give a number.");
  return Number(value);
}

function shard(value: string): RunOptions["shard"] {
  const [, index, total] = /^(\d+)\/(\d+)$/.exec(value) ?? [];
  if (!index || !total) throw new InvalidArgumentError('Give i/n, such as "2/4".');
  return { index: Number(index), total: Number(total) };
}
