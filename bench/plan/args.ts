import { caseArgs, releaseArgs } from "./cells.ts";
import { flagOf, type RunOptions } from "./options.ts";
import type { Plan } from "./plan.ts";

/** The arguments that repeat a run from any folder, with `latest` and the like resolved. */
export function argsOf(options: RunOptions, { cases, subjects, releases }: Plan): string[] {
  const { models, shapes, failOn, shard, keepTranscripts } = options;
  const plain = ["attempts", "repeat", "jobs", "cellTimeout"] as const;
  return [
    ...(options.cases?.length ? cases.flatMap(caseArgs) : []),
    ...subjects.flatMap(({ args }) => args),
    ...flag("agent", [...new Set(releases.map(({ agent }) => agent.name))].join() || undefined),
    ...releases.flatMap(releaseArgs),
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
