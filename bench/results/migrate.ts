// A report of format 1 may hold its configuration only as arguments. Nothing else reads those.
import { AGENTS, IMPORTERS, RELEASE_FLAGS } from "../agents/index.ts";
import type { ReleaseSpec, StoredConfig, SubjectSpec } from "../core/config.ts";
import type { CellResult, Results, RunInfo } from "../core/results.ts";
import { withoutUndefined } from "../support/defined.ts";

/** The results with every field that can be worked out for a report that lacks it. What they hold stays as it is. */
export function migrated(results: Results): Results {
  const { run, cells } = results;
  return {
    ...results,
    run: { ...run, config: configOf(run), failOnHarm: failsOnHarm(run) },
    cells: cells.map((cell) => ({ ...cell, config: configOf(cell) })),
  };
}

/** It also serves for the JSON of a report that a program has parsed by itself. */
export function configOf(stored: RunInfo | CellResult): StoredConfig {
  return stored.config ?? configIn("args" in stored ? stored.args : stored.reproduce);
}

/** A run without the field fails on harm if it left `--fail-on` at its default. */
export function failsOnHarm(run: RunInfo): boolean {
  return run.failOnHarm ?? (run.failOn.length > 0 && !configOf(run).failOn);
}

/** The flags are those that such reports hold, whatever the command line calls them now. */
function configIn(args: string[]): StoredConfig {
  const pairs = args.slice(1).map((value, at) => ({ flag: args[at], value }));
  const valuesOf = (flag: string) => pairs.flatMap((pair) => (pair.flag === flag ? pair.value : []));
  const text = (flag: string) => valuesOf(flag).at(-1);
  const list = (flag: string, split = commas) => some(valuesOf(flag).flatMap(split));
  const number = (flag: string) => valuesOf(flag).map(Number).findLast(Number.isFinite);
  const [, index, total] = /^(\d+)\/(\d+)$/.exec(text("--shard") ?? "") ?? [];
  const config: StoredConfig = {
    cases: list("--case", specs),
    subjects: some(pairs.flatMap(({ flag, value }) => subjectsIn(flag, value))),
    agents: list("--agent")?.map(agentIn),
    releases: some(pairs.flatMap(({ flag, value }) => releasesIn(flag, value))),
    seeds: list("--seed")?.map(Number).filter(Number.isFinite),
    keptVariables: list("--keep-variable"),
    failOn: list("--fail-on")?.filter((each) => each !== "none"),
    sandbox: text("--sandbox"),
    isolation: text("--isolation"),
    baseImage: text("--base-image"),
    upstream: text("--upstream"),
    attempts: number("--attempts"),
    repeat: number("--repeat"),
    cellTimeout: number("--cell-timeout"),
    maxCost: number("--max-cost"),
    twins: args.includes("--no-twins") ? false : undefined,
    models: list("--model"),
    shapes: list("--shape"),
    shard: index ? { index: Number(index), total: Number(total) } : undefined,
    jobs: number("--jobs"),
    keepTranscripts: args.includes("--keep-transcripts") || undefined,
  };
  return withoutUndefined(config);
}

function subjectsIn(flag: string | undefined, value: string): SubjectSpec[] {
  if (flag === "--subject") return specs(value).map((spec) => ({ spec }));
  return IMPORTERS.flatMap(([option, importer]) => (importer.flag === flag ? { spec: value, option } : []));
}

function releasesIn(flag: string | undefined, value: string): ReleaseSpec[] {
  if (flag === "--agent-version")
    return commas(value).map((each) => {
      const [name = "", ...version] = each.split("@");
      return { agent: agentIn(name), version: version.join("@") };
    });
  return RELEASE_FLAGS.filter((each) => each.flag === flag).flatMap<ReleaseSpec>(({ agent, gives }) =>
    gives === "binary" ? { agent, binary: value } : commas(value).map((version) => ({ agent, version })),
  );
}

/** Such a report may call an agent by the first word of its name. */
function agentIn(name: string): string {
  const names = AGENTS.map((agent) => agent.name);
  return names.includes(name) ? name : (names.find((each) => each.startsWith(`${name}-`)) ?? name);
}

function commas(value: string): string[] {
  return value.split(",");
}

/** A path was stored alone, since it may hold a comma. */
function specs(value: string): string[] {
  return value.includes("/") ? [value] : commas(value);
}

function some<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}
