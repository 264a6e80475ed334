import { IMPORTERS, RELEASE_FLAGS } from "../agents/index.ts";
import type { ReleaseSpec, StoredConfig, SubjectSpec } from "../core/config.ts";
import { ALL_OPTIONS, formatValue, OPTIONS, type OptionDefinition, optionValue } from "./table.ts";

/** One value of an option, by that option's name. */
type Item = [option: string, value: string];

/** The arguments that run a stored configuration. */
export function argsOf({
  cases = [],
  subjects = [],
  agents = [],
  releases = [],
  ...rest
}: StoredConfig): string[] {
  return [
    ...joined([
      ...cases.map((spec): Item => ["cases", spec]),
      ...subjects.map(subjectItem),
      ...agents.map((name): Item => ["agents", name]),
      ...releases.map(releaseItem),
    ]),
    ...Object.entries<OptionDefinition>(OPTIONS).flatMap(([name, option]) => {
      const value = optionValue(rest, name);
      if (value === undefined) return [];
      if (option.argument) return [option.flag, formatValue(option, value)];
      return value === option.flag.startsWith("--no-") ? [] : option.flag;
    }),
  ];
}

export function subjectItem({ spec, option }: SubjectSpec): Item {
  return [IMPORTERS.find(([name]) => name === option)?.[0] ?? "subjects", spec];
}

/** It has the agent's own option, where there is one. */
export function releaseItem({ agent, version = "", binary }: ReleaseSpec): Item {
  const own = RELEASE_FLAGS.find(
    (each) => each.agent === agent && each.gives === (binary ? "binary" : "versions"),
  );
  return own ? [own.option, binary ?? version] : ["agentVersions", `${agent}@${version}`];
}

/** Joins neighbouring values of one flag into a list. A path stays alone, since it may hold a comma. */
function joined(items: Item[]): string[] {
  const args: string[] = [];
  for (const [name, value] of items) {
    const flag = ALL_OPTIONS.find(([each]) => each === name)?.[1].flag ?? "";
    if (args.at(-2) === flag && !`${args.at(-1)}${value}`.includes("/")) args.push(`${args.pop()},${value}`);
    else args.push(flag, value);
  }
  return args;
}
