import { z } from "zod";
import type { Settings, SubjectDefinition, SubjectPaths } from "../../core/subject.ts";
import type { JsonObject } from "../../support/json.ts";
import { pathsSchema, settingsFor, settingsOrPath } from "../section.ts";

export const NAME = "claude-code";

const SCOPES = ["user", "project", "local", "managed"] as const;
export type Scope = (typeof SCOPES)[number];

/** Claude Code's section of a subject. */
export interface Section {
  /** Its settings, or the path of a settings file. */
  settings?: Settings | string | undefined;
  /** Whose settings they are. A file's place tells that too. */
  scope?: Scope | undefined;
  /** Plugin folders, in the subject's folder or beside the defining file. */
  plugins?: string[] | undefined;
}

export interface ClaudeShortFields {
  /** Short for `agents["claude-code"].settings`. */
  settings?: Settings | undefined;
  /** Short for `agents["claude-code"].plugins`. */
  plugins?: string[] | undefined;
}

/** A section that has taken over the settings among its subject's project files. */
export interface AdoptedSection extends Section {
  stored?: { scope: Scope; settings: JsonObject }[] | undefined;
}

/** Settings and their scope. Those without one are `loose`, and are passed with `--settings`. */
export interface Layer {
  scope: Scope | "loose";
  settings: JsonObject;
}

export const sectionSchema = z.strictObject({
  settings: settingsOrPath.describe("Claude Code settings, or the path of a settings file"),
  scope: z.enum(SCOPES).optional().describe("Whose settings they are. A file's place tells that too"),
  plugins: pathsSchema.optional().describe("Claude Code plugin folders"),
});

const adoptedSchema = sectionSchema.extend({ stored: z.custom<AdoptedSection["stored"]>().optional() });

export function sectionOf({ agents }: SubjectDefinition): AdoptedSection {
  return adoptedSchema.parse(agents[NAME] ?? {});
}

export function withSection(subject: SubjectDefinition, section: AdoptedSection): SubjectDefinition {
  return { ...subject, agents: { ...subject.agents, [NAME]: section } };
}

/** The settings that stand in the section itself. Those in a file are an included subject by now. */
export function layersOf({ settings, scope, stored = [] }: AdoptedSection, paths: SubjectPaths): Layer[] {
  return [
    ...stored.map((each) => ({ scope: each.scope, settings: settingsFor(each.settings, paths) })),
    { scope: scope ?? "loose", settings: settingsFor(settings, paths) },
  ];
}
