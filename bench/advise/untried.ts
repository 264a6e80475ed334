import { join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { CONTROL, type RunInfo } from "../core/results.ts";
import { releaseArgs } from "../options/agents.ts";
import { OPTIONS } from "../options/table.ts";
import { selectSubjects } from "../subjects/load.ts";
import { type Advice, OWN_SETUP } from "./advice.ts";

/** The options of the stored run that the next one needs too. */
const KEPT = [OPTIONS.cases, OPTIONS.shapes, OPTIONS.seeds, OPTIONS.sandbox, OPTIONS.baseImage];

/** The subjects so far. Each member is a value for `--subject`. */
interface Known {
  base: { name: string; members: string[] };
  /** The filters that the advice adds, which the next run must have too. */
  advised: string[];
  measured: string[];
}

/** The real filters that ship as subjects and work here, apart from those that were measured. */
export async function untriedFilters(
  release: { agent: Agent; version: string },
  { base, advised, measured }: Known,
  run: RunInfo,
  folder: string,
): Promise<Advice["untried"]> {
  const { agent, version } = release;
  const subjects = (await selectSubjects(["all"]))
    .filter(
      (each) => each.adoption && !each.example && !each.unavailable && !each.unsupported(agent.name, version),
    )
    .map(({ name }) => name)
    .filter(
      (name) => !measured.includes(name) && !agent.remedies?.list.some((remedy) => remedy.name === name),
    );
  if (subjects.length === 0) return undefined;
  const specs = [base.members.join("+"), ...advised, subjects.join()].filter(Boolean);
  const out = join(folder, "filters");
  const measure = [
    ...specs.flatMap((spec) => [OPTIONS.subjects.flag, spec]),
    ...KEPT.flatMap(({ flag }) =>
      run.args.flatMap((each, at) => (run.args[at - 1] === flag ? [flag, each] : [])),
    ),
    ...[OPTIONS.agents.flag, agent.name, ...releaseArgs(release), OPTIONS.out.flag, out],
  ];
  const keep = [CONTROL, OWN_SETUP].includes(base.name) ? [] : ["--keep", base.name];
  return { subjects, commands: [measure, ["advise", out, ...keep]] };
}
