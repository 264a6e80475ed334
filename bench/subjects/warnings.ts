import type { Agent } from "../agents/agent.ts";
import type { SubjectDefinition } from "../core/subject.ts";
import { isFixedVariable } from "../manifest/variables.ts";

/** Whether a subject's `env` may set a variable. */
export function maySet(name: string, agent: Agent): boolean {
  return !isFixedVariable(name) && !agent.subjects.isReservedVariable?.(name);
}

/** What a cell leaves out of a definition, apart from its agent's section. */
export function warningsOf(
  { warnings = [], env = {}, packages = [] }: SubjectDefinition,
  agent: Agent,
  onHost: boolean,
): string[] {
  return [
    ...warnings,
    ...Object.keys(env)
      .filter((name) => !maySet(name, agent))
      .map(
        (name) =>
          `The variable ${name} is left out, because a cell has its own login, folders and way to the model.`,
      ),
    ...(onHost && packages.length > 0
      ? [`The host sandbox installs no packages, so this machine must already have ${packages.join(", ")}.`]
      : []),
  ];
}
