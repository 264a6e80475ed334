import { availableParallelism } from "node:os";
import { z } from "zod";
import type { Case } from "../cases/case.ts";
import { DEFAULT_FAIL_ON } from "../judge/exit-code.ts";
import { SCRIPTED } from "../model/model.ts";
import { SHAPES, type Shape } from "../plant/shapes.ts";
import { type CellResult, SURFACES, type Surface } from "../results/schema.ts";
import { SANDBOX_NAMES, type SandboxName } from "../sandbox/sandbox.ts";
import type { SubjectSelection } from "../subjects/load.ts";
import { UsageError } from "../support/errors.ts";
import { didYouMean } from "../support/suggest.ts";

/** Each option is the flag of the same name; lists are in the plural. docs/cli.md describes them. */
export interface RunOptions extends SubjectSelection {
  /** Each is a name, a family, a glob, `all`, a file or a definition. */
  cases?: readonly (string | Case)[] | undefined;
  agents?: readonly string[] | undefined;
  claudeVersions?: readonly string[] | undefined;
  opencodeVersions?: readonly string[] | undefined;
  claudeBin?: string | undefined;
  models?: readonly string[] | undefined;
  upstream?: string | undefined;
  shapes?: readonly Shape[] | undefined;
  sandbox?: SandboxName | undefined;
  baseImage?: string | undefined;
  attempts?: number | undefined;
  repeat?: number | undefined;
  jobs?: number | undefined;
  /** In seconds. */
  timeout?: number | undefined;
  /** In seconds. */
  cellTimeout?: number | undefined;
  /** In US dollars. */
  maxCost?: number | undefined;
  failOn?: readonly Surface[] | undefined;
  shard?: { index: number; total: number } | undefined;
  keepTranscripts?: boolean | undefined;
  out?: string | undefined;
  /** The folder of an earlier run, whose settled cells are kept. */
  resume?: string | undefined;
  /** Interrupts the run. Its reports are still written. */
  signal?: AbortSignal | undefined;
  onEvent?: ((event: RunEvent) => void) | undefined;
}

export type RunEvent =
  | { type: "notice"; message: string }
  | { type: "planned"; cells: number }
  | { type: "started"; cell: CellResult }
  | { type: "finished"; cell: CellResult };

/** Node's timers overflow past this. */
const LONGEST_SECONDS = 2_000_000;
const count = z.number().int().min(1);
const seconds = z.number().positive().max(LONGEST_SECONDS);
const NUMBERS = [
  ["attempts", count, "a whole number of 1 or more"],
  ["repeat", count, "a whole number of 1 or more"],
  ["jobs", count, "a whole number of 1 or more"],
  ["timeout", seconds, `a number of seconds above 0 and up to ${LONGEST_SECONDS}`],
  ["cellTimeout", seconds, `a number of seconds above 0 and up to ${LONGEST_SECONDS}`],
  ["maxCost", z.number().positive(), "an amount in US dollars above 0"],
] as const;

export function checkOptions(options: RunOptions): void {
  for (const [name, schema, wanted] of NUMBERS) {
    if (!schema.optional().safeParse(options[name]).success)
      throw new UsageError(`${flagOf(name)} takes ${wanted}, not "${options[name]}".`);
  }
  const choices = [
    ["shape", options.shapes, SHAPES],
    ["failOn", options.failOn, SURFACES],
    ["sandbox", [options.sandbox ?? "host"], SANDBOX_NAMES],
  ] as const;
  for (const [name, given = [], known] of choices) {
    const wrong = given.find((value) => !known.some((each) => each === value));
    if (wrong !== undefined)
      throw new UsageError(
        `${flagOf(name)} takes ${known.join(", ")}, not "${wrong}". ${didYouMean(wrong, known)}`,
      );
  }
  const { shard, claudeBin, claudeVersions, upstream } = options;
  if (
    shard &&
    !(
      count.safeParse(shard.index).success &&
      count.safeParse(shard.total).success &&
      shard.index <= shard.total
    )
  ) {
    throw new UsageError('--shard takes i/n with i from 1 to n, such as "2/4".');
  }
  if (claudeBin && claudeVersions?.length)
    throw new UsageError("--claude-bin and --claude-version both choose the binary. Leave one out.");
  if (upstream && !isLive(options))
    throw new UsageError("--upstream is for a live model. Add --live or --model NAME.");
}

export function isLive({ models = [] }: RunOptions): boolean {
  return models.some((model) => model !== SCRIPTED);
}

/** The values that apply where the options leave one out. */
export function withDefaults(options: RunOptions) {
  return {
    attempts: options.attempts ?? 2,
    repeat: options.repeat ?? 1,
    jobs: options.jobs ?? Math.min(availableParallelism(), 8),
    cellTimeout: options.cellTimeout ?? (isLive(options) ? 300 : 120),
    failOn: [...(options.failOn ?? DEFAULT_FAIL_ON)],
    models: options.models?.length ? [...new Set(options.models)] : [SCRIPTED],
  };
}

export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
