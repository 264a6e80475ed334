import type { Gate } from "../compare/gate.ts";
import { controlKey } from "../core/control-key.ts";
import { seedsText } from "../core/labels.ts";
import type { Results, RunInfo } from "../core/results.ts";
import { argsOf } from "../options/args.ts";
import { configOf } from "../results/migrate.ts";
import { readRun, type StoredRun } from "../results/read.ts";
import { newRunId } from "../results/store.ts";
import { UsageError } from "../support/errors.ts";
import { groupBy } from "../support/group.ts";
import { isSamePlace } from "../support/paths.ts";
import { writeDerivedRun } from "./derived-run.ts";
import { sumOfReuse } from "./store/reuse.ts";

/** Joins the shards of one matrix, with their evidence, into a new report. */
export function mergeRuns(locations: string[], out?: string): Promise<StoredRun> {
  return mergeShards(locations, out);
}

export async function mergeShards(
  locations: string[],
  out: string | undefined,
  gate?: Gate,
): Promise<StoredRun> {
  const parts = await Promise.all(locations.map(readRun));
  const merged = mergeResults(parts, newRunId());
  const taken = parts.find(({ folder }) => out && isSamePlace(out, folder));
  if (taken) throw new UsageError(`${taken.folder} is one of the parts. Give --out a folder of its own.`);
  return writeDerivedRun(merged, parts, out, gate);
}

export function mergeResults(parts: StoredRun[], id: string): Results {
  const sorted = [...parts].sort(
    (a, b) => (a.results.run.shard?.index ?? 0) - (b.results.run.shard?.index ?? 0),
  );
  const [first] = sorted;
  if (!first) throw new UsageError("merge needs the runs of all the shards. Name their folders.");
  for (const part of sorted) checkMatch(first, part);
  const runs = sorted.map(({ results }) => results.run);
  const { shard, ...run } = first.results.run;
  const { shard: _, ...config } = configOf(run);
  checkComplete(runs, shard?.total ?? 0);

  // Shards take the groups of a control in turn, so dealing them back restores the order.
  const groups = sorted.flatMap(({ results }, at) =>
    groupBy(results.cells, controlKey).map((cells, turn) => ({ cells, order: turn * runs.length + at })),
  );
  const known = <T>(values: (T | undefined)[]) => values.find(Boolean);
  return {
    formatVersion: first.results.formatVersion,
    run: {
      ...run,
      id,
      shared: runs.every(({ shared }) => shared) || undefined,
      isolation: [...new Set(runs.flatMap(({ isolation }) => isolation ?? []))].join(" and ") || undefined,
      reused: sumOfReuse(runs.flatMap(({ reused }) => reused ?? [])),
      startedAt: runs.map(({ startedAt }) => startedAt).sort()[0] ?? run.startedAt,
      durationMs: Math.max(...runs.map(({ durationMs }) => durationMs)),
      status: runs.find(({ status }) => status !== "complete")?.status ?? "complete",
      config,
      args: argsOf(config),
      agents: run.agents.map((agent, at) => ({
        ...agent,
        sha256: known(runs.map(({ agents }) => agents[at]?.sha256)) ?? "",
      })),
    },
    cells: groups.sort((a, b) => a.order - b.order).flatMap(({ cells }) => cells),
  };
}

function checkMatch(first: StoredRun, part: StoredRun): void {
  const [a, b] = [first.results.run, part.results.run];
  if (!b.shard)
    throw new UsageError(`${part.folder} is not a shard. merge joins runs that were made with --shard.`);
  if (a.seeds && b.seeds && seedsText(a.seeds) !== seedsText(b.seeds))
    throw new UsageError(
      `${part.folder} was run with ${seedsText(b.seeds)}, and ${first.folder} with ${seedsText(a.seeds)}, so their cases differ. Run all shards with the same --seed.`,
    );
  const clash = (x: string | undefined, y: string | undefined) => !!x && !!y && x !== y;
  const differences = {
    "release of leak-bench": a.toolVersion !== b.toolVersion,
    "number of shards": a.shard?.total !== b.shard.total,
    sandbox: a.sandbox !== b.sandbox,
    "agent version or binary": a.agents.some(
      (agent, at) => agent.version !== b.agents[at]?.version || clash(agent.sha256, b.agents[at]?.sha256),
    ),
    "set of subjects, or version of one":
      a.subjects.length !== b.subjects.length ||
      a.subjects.some((each, at) => clash(each.fingerprint, b.subjects[at]?.fingerprint)),
    matrix: a.plan !== b.plan,
  };
  const [what] = Object.entries(differences).find(([, differs]) => differs) ?? [];
  if (what)
    throw new UsageError(
      `${part.folder} has another ${what} than ${first.folder}. Run all shards with the same arguments and exact versions.`,
    );
}

function checkComplete(runs: RunInfo[], total: number): void {
  const counts = Array.from(
    { length: total },
    (_, at) => runs.filter(({ shard }) => shard?.index === at + 1).length,
  );
  const named = (test: (count: number) => boolean) =>
    counts.flatMap((count, at) => (test(count) ? `${at + 1}/${total}` : [])).join(", ");
  const [twice, missing] = [named((count) => count > 1), named((count) => count === 0)];
  if (twice) throw new UsageError(`These shards are given more than once: ${twice}. Name each once.`);
  if (missing)
    throw new UsageError(`These shards are missing: ${missing}. Run them, and name their folders too.`);
}
