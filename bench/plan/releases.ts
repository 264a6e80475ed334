import { resolve } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { agentNamed, DEFAULT_AGENT } from "../agents/index.ts";
import { type AgentRelease, releaseOfBinary } from "../agents/install.ts";
import { resolveVersions } from "../download/versions.ts";
import { UsageError } from "../support/errors.ts";
import type { RunOptions } from "./options.ts";

export function selectAgents(options: RunOptions): Agent[] {
  const agents = [...new Set((options.agents?.length ? options.agents : [DEFAULT_AGENT]).map(agentNamed))];
  const has = (name: string) => agents.some((agent) => agent.name === name);
  if (options.opencodeVersions?.length && !has("opencode"))
    throw new UsageError("--opencode-version needs --agent opencode. Add it.");
  if ((options.claudeVersions?.length || options.claudeBin) && !has(DEFAULT_AGENT)) {
    throw new UsageError(
      `--claude-version and --claude-bin need --agent ${DEFAULT_AGENT}. Add it, or leave them out.`,
    );
  }
  return agents;
}

/** The versions that the user asked for, or the default. `mayRun` allows asking their own binary for its version. */
export async function versionSpecs(
  agent: Agent,
  options: RunOptions,
  mayRun: boolean,
): Promise<readonly string[]> {
  const given = agent.name === DEFAULT_AGENT ? options.claudeVersions : options.opencodeVersions;
  return given?.length ? given : [(await agent.release.own?.(mayRun)) ?? agent.release.pinned];
}

export async function selectReleases(options: RunOptions, signal: AbortSignal): Promise<AgentRelease[]> {
  const releases: AgentRelease[] = [];
  for (const agent of selectAgents(options)) {
    if (agent.name === DEFAULT_AGENT && options.claudeBin) {
      releases.push(await releaseOfBinary(agent, resolve(options.claudeBin)));
      continue;
    }
    const name = agent.release.package(process.platform, process.arch);
    const versions = await resolveVersions(name, await versionSpecs(agent, options, true), signal);
    releases.push(...versions.map((version) => ({ agent, version })));
  }
  return releases;
}
