import { releaseArgs } from "../options/agents.ts";
import { type RunConfig, storedArgs } from "../options/config.ts";
import { OPTIONS } from "../options/table.ts";
import { caseArgs } from "./cells.ts";
import type { Plan } from "./plan.ts";

/** The arguments that repeat a run from any folder, with `latest` and the like resolved. */
export function argsOf(config: RunConfig, { cases, subjects, releases }: Plan): string[] {
  // A run that ended before its versions were resolved stores them as they were typed.
  const typed = config.choices.flatMap(({ agent, versions, binary }) =>
    binary ? [{ agent, version: "", binary: binary.path }] : versions.map((version) => ({ agent, version })),
  );
  return [
    ...joined(config.given.has("cases") ? cases.map(caseArgs) : []),
    ...joined(subjects.map(({ args }) => args)),
    ...joined(config.choices.map(({ agent }) => [OPTIONS.agents.flag, agent.name])),
    ...joined((releases.length > 0 ? releases : typed).map(releaseArgs)),
    ...joined([...new Set(config.seeds)].map((seed) => [OPTIONS.seeds.flag, String(seed)])),
    ...storedArgs(config, "run"),
  ];
}

/** Joins neighbouring values of one flag into a list. A path stays alone, since it may hold a comma. */
function joined(pairs: string[][]): string[] {
  const args: string[] = [];
  for (const [name, value] of pairs) {
    if (!name || !value) continue;
    if (args.at(-2) === name && !`${args.at(-1)}${value}`.includes("/")) args.push(`${args.pop()},${value}`);
    else args.push(name, value);
  }
  return args;
}
