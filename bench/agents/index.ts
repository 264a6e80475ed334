import { z } from "zod";
import { capabilitiesFor } from "../core/capability.ts";
import { modeOf, type Scenario } from "../core/case.ts";
import { say } from "../core/catalogue.ts";
import type { Reason } from "../core/results.ts";
import { UsageError } from "../support/errors.ts";
import { didYouMean } from "../support/suggest.ts";
import type { Agent } from "./agent.ts";
import * as registry from "./registry.ts";

type Registered = (typeof registry)[keyof typeof registry];

/** By agent name, that agent's section of a subject. */
export type AgentSections = {
  [Each in Registered as Each["name"]]?: z.infer<Each["subjects"]["schema"]> | undefined;
};

export const AGENTS: readonly Agent[] = Object.values(registry);
export const DEFAULT_AGENT: string = registry.claudeCode.name;

/** The agents' own flags for their versions and binaries, and those that make a subject of one of their files. */
export const RELEASE_FLAGS = AGENTS.flatMap(({ name, releaseFlags = {} }) =>
  Object.entries(releaseFlags).map(([option, about]) => ({ ...about, option, agent: name })),
);
export const IMPORTERS = AGENTS.flatMap(({ subjects }) => Object.entries(subjects.importers ?? {}));

/** The files that any agent reads from the folders above its project. */
export const INSTRUCTION_FILES = AGENTS.flatMap((agent) => agent.instructionFiles);

export function agentNamed(name: string): Agent {
  const agent = AGENTS.find((each) => each.name === name);
  if (agent) return agent;
  const names = AGENTS.map((each) => each.name);
  throw new UsageError(`There is no agent "${name}". ${didYouMean(name, names)}`);
}

/** The schema of a map whose keys can only be the names of agents. */
export function byAgent<T>(schemaFor: (agent: Agent) => z.ZodType<T>) {
  return z
    .strictObject(Object.fromEntries(AGENTS.map((agent) => [agent.name, schemaFor(agent).optional()])))
    .transform((map) =>
      Object.fromEntries(
        Object.entries(map).flatMap(([name, value]) => (value === undefined ? [] : [[name, value] as const])),
      ),
    );
}

/** Why an agent cannot take a scenario's route, if it cannot. */
export function lackOf(agent: Agent, version: string, scenario: Scenario): Reason | undefined {
  const mode = modeOf(scenario);
  const supported = agent.drivers[mode] && agent.supports(version, mode);
  if (!supported)
    return say(scenario.interactive ? "cannot-drive" : "cannot-run", { agent: agent.title, version });
  const missing = capabilitiesFor(scenario).find((each) => !supported.has(each));
  return (
    missing &&
    say(scenario.interactive ? "unsupported-at-prompt" : "unsupported", { missing, agent: agent.title })
  );
}
