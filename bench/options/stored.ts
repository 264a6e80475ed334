import type { StoredConfig } from "../core/config.ts";
import { type CellResult, CONTROL, type RunInfo } from "../core/results.ts";
import { configOf } from "../results/migrate.ts";
import { readRun, type StoredRun } from "../results/read.ts";
import { withoutUndefined } from "../support/defined.ts";
import { UsageError } from "../support/errors.ts";
import { groupBy } from "../support/group.ts";
import { releasePicksOf } from "./agents.ts";
import { releaseItem, subjectItem } from "./args.ts";
import { type RunConfig, resolveOptions } from "./config.ts";
import type { RunOptions } from "./options.ts";
import { OPTIONS } from "./table.ts";

/** The options that run a stored configuration. `resolveOptions` checks their values. */
export function optionsFrom({ subjects = [], releases = [], ...rest }: StoredConfig): RunOptions {
  const named = groupBy(subjects.map(subjectItem), ([option]) => option);
  return {
    ...Object.fromEntries(named.map((items) => [items[0][0], items.map(([, spec]) => spec)])),
    ...Object.fromEntries(releases.filter(({ binary }) => binary).map(releaseItem)),
    ...(withoutUndefined(rest) as RunOptions),
    agentVersions: releases.flatMap(({ agent, version = "", binary }) =>
      binary ? [] : `${agent}@${version}`,
    ),
  };
}

/** Resolves the options of a run that may resume another. That one keeps its options, apart from those given again. */
export async function resolveRun(options: RunOptions): Promise<{ config: RunConfig; resumed?: RunInfo }> {
  if (options.resume === undefined) return { config: resolveOptions(options) };
  const given = withoutUndefined(options);
  const stored = await readRun(options.resume);
  checkObjects(stored, given);
  const { releases = [], ...config } = configOf(stored.results.run);
  // An agent's version counts as one option, by whichever flag it is given.
  const chosen = releasePicksOf(given).map(({ agent }) => agent);
  const stays = (agent: string) => !chosen.includes(agent) && (given.agents?.includes(agent) ?? true);
  const kept = optionsFrom({ ...config, releases: releases.filter(({ agent }) => stays(agent)) });
  const agentVersions = [...(kept.agentVersions ?? []), ...(given.agentVersions ?? [])];
  return { config: resolveOptions({ ...kept, ...given, agentVersions }), resumed: stored.results.run };
}

/** What named a cell's case and its subject: a name, a path, or several joined with `+`. It is empty if nothing did. */
export function specsOf(cell: CellResult): { case: string; subject: string } {
  const { cases, subjects } = configOf(cell);
  return { case: cases?.[0] ?? "", subject: subjects?.[0]?.spec ?? "" };
}

/** Whether the library got a cell's subject as an object, which no option can name. */
export function hasInlineSubject(cell: CellResult): boolean {
  return cell.subject !== CONTROL && !specsOf(cell).subject;
}

/** Without its objects a resumed run would measure something else, and could pass for that. */
function checkObjects({ results: { cells }, folder }: StoredRun, given: RunOptions): void {
  const lost = {
    cases: cells.find(({ inlineCase }) => inlineCase)?.case,
    subjects: cells.find(hasInlineSubject)?.subject,
  };
  for (const option of ["cases", "subjects"] as const)
    if (lost[option] !== undefined && !given[option])
      throw new UsageError(
        `${folder} got "${lost[option]}" as an object, which a run does not store. Give its ${option} again, with "${option}" in the library or with ${OPTIONS[option].flag}.`,
      );
}
