import { z } from "zod";
import type { Settings, SubjectDefinition, SubjectPaths } from "../../core/subject.ts";
import type { JsonObject } from "../../support/json.ts";
import { pathsSchema, settingsFor, settingsSchema } from "../section.ts";

export const NAME = "claude-code";

/** Claude Code's section of a subject. */
export interface Section {
  /** Its settings, or the path of a settings file. */
  settings?: Settings | string | undefined;
  /** Plugin folders, in the subject's folder or beside the defining file. */
  plugins?: string[] | undefined;
}

export const sectionSchema = z.strictObject({
  settings: z
    .union([...settingsSchema.options, z.string().min(1, "Give a path.")])
    .optional()
    .describe("Claude Code settings, or the path of a settings file"),
  plugins: pathsSchema.optional().describe("Claude Code plugin folders"),
});

export function sectionOf({ agents }: SubjectDefinition): Section {
  return sectionSchema.parse(agents[NAME] ?? {});
}

/** The settings that stand in the section itself. Those in a file are an included subject by now. */
export function ownSettings({ settings }: Section, paths: SubjectPaths): JsonObject {
  return typeof settings === "string" ? {} : settingsFor(settings, paths);
}
