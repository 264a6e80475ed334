import type { SubjectDefinition } from "../core/subject.ts";
import type { JsonObject } from "../support/json.ts";

/** Settings of an agent's own that may close a route. `advise` gives them only after a run has shown that they do. */
export interface Remedy {
  /** Without `settings`, the built-in subject that has them. */
  name: string;
  /** What to do, as an imperative. */
  title: string;
  /** What it needs or takes away, which no case may show. */
  caveat: string;
  /** The built-in cases and families in which it is worth trying. */
  cases: readonly string[];
  /** Those whose work it may harm. They are part of its first trial, which spares a run of all cases. */
  mayHarm?: readonly string[];
  settings?: JsonObject;
  /** What it needs and this machine lacks, by the names that a user installs. */
  lacking?(): string[];
}

export interface Remedies {
  /** The file in which a user keeps settings for all projects. */
  file: string;
  list: readonly Remedy[];
  /** The settings of a built-in subject, as they stand in that file. */
  settingsOf(subject: SubjectDefinition): JsonObject;
  /** The agent's section of a subject that has these settings in that file, where stronger ones may override them. */
  sectionWith(settings: JsonObject): JsonObject;
  /** How a user switches on the file or folder that an importer read. */
  adoptionOf(path: string): string;
}
