import chalk from "chalk";
import { resolveOptions } from "../options/config.ts";
import type { RunOptions } from "../options/options.ts";
import { fields, record } from "../report/compact.ts";
import { UsageError } from "../support/errors.ts";
import { plural } from "../support/text.ts";
import { visibleLine } from "../support/visible.ts";
import type { WatchEvent } from "../watch/events.ts";
import { fullOutcomeOf, type OutcomeChange } from "../watch/outcomes.ts";
import { watch } from "../watch/watch.ts";
import { type GateFlags, gateOf } from "./gate.ts";
import { interruption } from "./interrupt.ts";
import { printComparison, printLocation, printResults, type Reporter, tell } from "./output.ts";
import { type Progress, showProgress } from "./progress.ts";

type Flags = GateFlags & { dryRun?: boolean; showEffectiveConfiguration?: boolean };

const WAITING = "Waiting for a change. Ctrl-C ends.";

export async function watchAndPrint(given: RunOptions, flags: Flags): Promise<void> {
  const config = resolveOptions(given);
  const misfits: [unknown, string][] = [
    [config.resume, "--resume: it keeps finished cells by itself"],
    [config.shard, "--shard: a shard is for one run that is merged. --case chooses fewer cells"],
    [flags.updateBaseline, "--update-baseline: each save would accept its own regressions"],
    [flags.dryRun, "--dry-run, which runs nothing"],
    [flags.showEffectiveConfiguration, "--show-effective-configuration, which runs nothing"],
    [config.upstreams.size, "a live model (--live, --model): each save would spend money"],
  ];
  const misfit = misfits.find(([isGiven]) => isGiven)?.[1];
  if (misfit) throw new UsageError(`--watch does not go with ${misfit}. Leave one of the two out.`);
  const gate = await gateOf(flags);
  using progress = showProgress(flags.reporter, fullOutcomeOf);
  process.exitCode = await watch({ ...config, signal: interruption() }, gate, (event) =>
    print(event, progress, flags.reporter),
  );
}

function print(event: WatchEvent, progress: Progress, reporter: Reporter): void {
  if (event.type === "round") {
    const { number, running, failedBefore, kept } = event;
    const first = failedBefore > 0 ? `, first the ${failedBefore} that failed` : "";
    const unchanged = kept > 0 ? ` Kept: ${kept}.` : "";
    console.error(
      `\n${chalk.bold(`Round ${number}:`)} ${plural(running, "cell")} to run${first}.${unchanged}`,
    );
    progress.onEvent({ type: "planned", cells: running });
  } else if (event.type === "cancelled") {
    progress.clear();
    tell("note: The files changed, so this round is cancelled.");
  } else if (event.type === "report") {
    progress.clear();
    printResults(event.results, event.folder, reporter);
    if (event.comparison) printComparison(event.comparison, reporter);
    if (event.changes) printChanges(event.changes, reporter);
    printLocation(event.folder, reporter);
  } else if (event.type === "unreadable") {
    tell(`error: ${event.message}`);
    tell(WAITING);
  } else if (event.type === "waiting") tell(WAITING);
  else progress.onEvent(event);
}

function printChanges(changes: OutcomeChange[], reporter: Reporter): void {
  const lines =
    reporter === "compact"
      ? [
          ...changes.map(({ title, was, now }) => record(`changed ${fields({ cell: title, was, now })}`, [])),
          `round changed=${changes.length}`,
        ]
      : [
          `\n${chalk.bold(`Changed since the last round: ${changes.length}`)}`,
          ...changes.map(({ title, was, now }) => `  ${visibleLine(title)}: ${was} → ${now}`),
        ];
  console.log(lines.join("\n"));
}
