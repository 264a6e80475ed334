import { caseInfoOf } from "../cases/case.ts";
import { argsOf } from "../plan/args.ts";
import { type RunOptions, withDefaults } from "../plan/options.ts";
import type { Plan } from "../plan/plan.ts";
import type { RunInfo } from "../results/schema.ts";
import { toolVersion } from "../support/locations.ts";
import type { Supplies } from "./equip.ts";

type Own = Pick<RunInfo, "id" | "sandbox" | "startedAt" | "status">;

/** The `run` part of `results.json`. */
export function describeRun(own: Own, options: RunOptions, plan: Plan, supplies: Supplies): RunInfo {
  return {
    ...own,
    toolVersion,
    durationMs: Math.max(0, Date.now() - Date.parse(own.startedAt)),
    args: argsOf(options, plan),
    failOn: withDefaults(options).failOn,
    plan: plan.digest,
    ...(options.shard && { shard: options.shard }),
    agents: plan.releases.map((release) => ({
      name: release.agent.name,
      version: release.version,
      sha256: supplies.agents.get(release)?.sha256 ?? "",
    })),
    cases: plan.cases.map(caseInfoOf),
    subjects: plan.subjects.map((each) => ({
      name: each.name,
      description: each.description,
      version: each.version,
      fingerprint: supplies.subjects.get(each)?.subject.fingerprint,
    })),
    skipped: plan.skipped,
  };
}
