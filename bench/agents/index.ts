import { UsageError } from "../support/errors.ts";
import { didYouMean } from "../support/suggest.ts";
import type { Agent } from "./agent.ts";
import { claudeCode } from "./claude/index.ts";
import { opencode } from "./opencode/index.ts";

export const AGENTS: readonly Agent[] = [claudeCode, opencode];
export const DEFAULT_AGENT = claudeCode.name;

export function agentNamed(name: string): Agent {
  const agent = AGENTS.find((each) => each.name === (name === "claude" ? DEFAULT_AGENT : name));
  if (agent) return agent;
  throw new UsageError(
    `There is no agent "${name}". ${didYouMean(
      name,
      AGENTS.map((each) => each.name),
    )}`,
  );
}
