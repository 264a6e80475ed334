import { resolve } from "node:path";
import type { Agent } from "../agents/agent.ts";
import type { ReleaseFlag } from "../agents/distribution.ts";
import { agentNamed, RELEASE_FLAGS } from "../agents/index.ts";
import { UsageError } from "../support/errors.ts";
import type { RunOptions } from "./options.ts";
import { OPTIONS, optionValue } from "./table.ts";

/** An agent of the run, with what the options ask of it. */
export interface AgentChoice {
  readonly agent: Agent;
  /** As they were typed. Empty for the agent's default. */
  readonly versions: readonly string[];
  /** A binary of the user's, instead of a version. */
  readonly binary?: { flag: string; path: string } | undefined;
  readonly models: readonly string[];
}

/** One version or binary that an option asks for. */
export interface ReleasePick {
  flag: string;
  agent: string;
  gives: ReleaseFlag["gives"];
  value: string;
}

export function releasePicksOf(options: RunOptions): ReleasePick[] {
  const own = RELEASE_FLAGS.flatMap(({ option, flag, agent, gives }) =>
    [optionValue(options, option) || []]
      .flat()
      .map((value) => ({ flag, agent, gives, value: String(value) })),
  );
  return [...own, ...(options.agentVersions ?? []).map(pickOf)];
}

export function chooseAgents(
  names: readonly string[],
  models: readonly string[],
  picks: ReleasePick[],
): AgentChoice[] {
  const agents = [...new Set(names.map(agentNamed))];
  const stray = picks.find((pick) => !agents.includes(agentNamed(pick.agent)));
  if (stray)
    throw new UsageError(`${stray.flag} needs --agent ${stray.agent}. Add it, or leave the flag out.`);
  return agents.map((agent) => {
    const own = picks.filter((pick) => pick.agent === agent.name);
    const versions = own.filter(({ gives }) => gives === "versions");
    const binary = own.find(({ gives }) => gives === "binary");
    if (binary && versions[0])
      throw new UsageError(`${binary.flag} and ${versions[0].flag} both choose the binary. Leave one out.`);
    return {
      agent,
      versions: versions.map(({ value }) => value),
      binary: binary && { flag: binary.flag, path: resolve(binary.value) },
      models: modelsFor(agent, agents, models),
    };
  });
}

function pickOf(spec: string): ReleasePick {
  const [name = "", ...rest] = spec.split("@");
  return {
    flag: OPTIONS.agentVersions.flag,
    agent: name,
    gives: "versions",
    value: rest.join("@"),
  };
}

/** In a run with several protocols, one vendor's model is not asked of another's API. */
function modelsFor(agent: Agent, agents: Agent[], models: readonly string[]): string[] {
  const owns = ({ protocol }: Agent, model: string) => protocol.live.ownsModel(model);
  const own = [...new Set(models)].filter(
    (model) => owns(agent, model) || !agents.some((other) => owns(other, model)),
  );
  if (own.length > 0) return own;
  throw new UsageError(
    `--model names no model for ${agent.name}. Add one, such as ${agent.protocol.live.defaultModel}.`,
  );
}
