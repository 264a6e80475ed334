import type { Command } from "commander";
import { SCRIPTED } from "../../model/model.ts";
import { notApplicable } from "../../plan/cells.ts";
import { type RunOptions, withDefaults } from "../../plan/options.ts";
import { makePlan } from "../../plan/plan.ts";
import { plural } from "../../report/summary.ts";
import { readRun } from "../../results/read.ts";
import { run } from "../../run/run.ts";
import { UsageError } from "../../support/errors.ts";
import { didYouMean } from "../../support/suggest.ts";
import { effectiveConfiguration } from "../effective.ts";
import { addGateFlags, baselineOf, conclude, type GateFlags } from "../gate.ts";
import { interruption } from "../interrupt.ts";
import { tell } from "../output.ts";
import { showProgress } from "../progress.ts";
import { addRunFlags, optionsOf, parseRunFlags, type RunFlags } from "../run-flags.ts";

type Flags = RunFlags & GateFlags & { dryRun?: boolean; showEffectiveConfiguration?: boolean };

export function addRun(program: Command): void {
  addGateFlags(
    addRunFlags(
      program.command("run", { isDefault: true }).description("run a matrix of cases and subjects"),
    ),
  )
    .option("--dry-run", "count the cells, and run none")
    .option("--show-effective-configuration", "print all that would run, and run none of it")
    .allowExcessArguments()
    .action(async (flags: Flags, { args: [stray] }: Command) => {
      if (stray)
        throw new UsageError(
          `There is no command "${stray}". ${didYouMean(
            stray,
            program.commands.map((each) => each.name()),
          )}`,
        );
      const options = optionsOf({ ...(await resumedFlags(flags)), ...flags });
      if (flags.showEffectiveConfiguration) return console.log(await effectiveConfiguration(options));
      if (flags.dryRun) return countCells(options);
      const baseline = await baselineOf(flags);
      await conclude(await runWithProgress(options, flags), flags, baseline);
    });
}

async function runWithProgress(options: RunOptions, { reporter }: Flags) {
  using progress = showProgress(reporter);
  return await run({ ...options, signal: interruption(), onEvent: progress.onEvent });
}

/** A resumed run keeps its flags, apart from those that are given again. */
async function resumedFlags({ resume, claudeBin, claudeVersion }: Flags): Promise<RunFlags> {
  if (resume === undefined) return {};
  const stored = parseRunFlags((await readRun(resume)).results.run.args);
  return claudeBin || claudeVersion ? { ...stored, claudeBin: undefined, claudeVersion: [] } : stored;
}

async function countCells(options: RunOptions): Promise<void> {
  const { cells, skipped } = await makePlan(options, new AbortController().signal);
  const { repeat, attempts } = withDefaults(options);
  const running = cells.filter((cell) => !notApplicable(cell));
  const live = running.filter(({ model }) => model !== SCRIPTED).length * repeat;
  for (const { subject, reason } of skipped) tell(`note: Skipping ${subject}: ${reason}`);
  console.log(`${plural(cells.length, "cell")}, of which ${cells.length - running.length} are n/a.`);
  console.log(
    `${plural(running.length * repeat, "agent run")}, ${live} with a live model. Each inconclusive one is tried up to ${plural(attempts, "time")}.`,
  );
}
