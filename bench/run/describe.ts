import { caseInfoOf } from "../core/case.ts";
import type { RunInfo } from "../core/results.ts";
import type { RunConfig } from "../options/config.ts";
import { argsOf } from "../plan/args.ts";
import type { Plan } from "../plan/plan.ts";
import { toolVersion } from "../support/locations.ts";
import type { Software } from "./software.ts";

type Own = Pick<RunInfo, "id" | "sandbox" | "startedAt" | "status">;

/** The `run` part of `results.json`. */
export function describeRun(own: Own, config: RunConfig, plan: Plan, software: Software): RunInfo {
  return {
    ...own,
    toolVersion,
    durationMs: Math.max(0, Date.now() - Date.parse(own.startedAt)),
    args: argsOf(config, plan),
    failOn: [...config.failOn],
    plan: plan.digest,
    ...(config.shard && { shard: config.shard }),
    agents: plan.releases.map((release) => ({
      name: release.agent.name,
      version: release.version,
      sha256: software.agents.get(release)?.sha256 ?? "",
    })),
    cases: plan.cases.map(caseInfoOf),
    subjects: plan.subjects.map((each) => ({
      name: each.name,
      description: each.description,
      version: each.version,
      fingerprint: software.subjects.get(each)?.subject.fingerprint,
    })),
    skipped: [...plan.skipped],
  };
}
