import type { AgentSections } from "../agents/index.ts";
import type { ReleasedSubjectFields } from "../agents/registry.ts";
import type { SubjectFields } from "../core/subject.ts";

/** Gives a subject its type, so that an editor can check it. It returns the definition as it is. */
export function defineSubject(definition: Subject): Subject {
  return definition;
}

/** A secret filter, or any other set-up to be measured. */
export interface Subject extends SubjectFields, ReleasedSubjectFields {
  /** By agent name, how it is switched on there. It is `n/a` for the other agents, unless it names none. */
  agents?: AgentSections | undefined;
  /** Other subjects that are switched on with it, each where it fits the agent. */
  includes?: Subject[] | undefined;
}
