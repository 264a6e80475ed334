import { caseArgs, releaseArgs } from "./cells.ts";
import { flagOf, type RunOptions } from "./options.ts";
import type { Plan } from "./plan.ts";

/** The arguments that repeat a run from any folder, with `latest` and the like resolved. */
export function argsOf(options: RunOptions, { cases, subjects, releases }: Plan): string[] {
  const { models, shapes, failOn, shard, keepTranscripts } = options;
  const plain = ["attempts", "repeat", "jobs", "cellTimeout"] as const;
  return [
    ...joined(options.cases?.length ? cases.map(caseArgs) : []),
    ...joined(subjects.map(({ args }) => args)),
    ...flag("agent", [...new Set(releases.map(({ agent }) => agent.name))].join() || undefined),
    ...joined(releases.map(releaseArgs)),
    ...flag("model", models?.join()),
    ...flag("shape", shapes?.join()),
    ...flag("failOn", failOn && (failOn.join() || "none")),
    ...flag("shard", shard && `${shard.index}/${shard.total}`),
    ...settingArgs(options),
    ...plain.flatMap((name) => flag(name, options[name])),
    ...flag("maxCost", options.maxCost),
    ...(keepTranscripts ? ["--keep-transcripts"] : []),
  ];
}

/** The arguments that say where cells run, which a single cell needs too. */
export function settingArgs({ sandbox, baseImage, upstream }: RunOptions): string[] {
  return [...flag("sandbox", sandbox), ...flag("baseImage", baseImage), ...flag("upstream", upstream)];
}

function flag(name: string, value: string | number | undefined): string[] {
  return value === undefined || value === "" ? [] : [flagOf(name), String(value)];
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
