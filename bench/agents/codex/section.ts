import { z } from "zod";
import type { Settings, SubjectPaths } from "../../core/subject.ts";
import type { JsonObject } from "../../support/json.ts";
import { PLACEHOLDERS, pathsSchema, settingsFor, settingsSchema } from "../section.ts";

/** Codex's section of a subject. */
export interface Section {
  /** What would stand in `hooks.json`, or the path of such a file. */
  hooks?: Settings | string | undefined;
  /** What would stand in `config.toml`, or the path of such a file. */
  config?: Settings | string | undefined;
  /** Files of rules for commands, as in `~/.codex/rules`. */
  rules?: string[] | undefined;
  /** Plugin folders. */
  plugins?: string[] | undefined;
}

const contentOrPath = (file: string) =>
  z
    .union([...settingsSchema.options, z.string().min(1, "Give a path.")])
    .optional()
    .describe(`What would stand in ${file}, or the path of such a file`);

export const sectionSchema = z.strictObject({
  hooks: contentOrPath("hooks.json"),
  config: contentOrPath("config.toml"),
  rules: pathsSchema.optional().describe("Files of rules for commands, as in ~/.codex/rules"),
  plugins: pathsSchema.optional().describe("Codex plugin folders"),
});

/** What stands in the section itself. A file that it names is an included subject by now. */
export function contentOf(
  section: Section,
  field: "hooks" | "config",
  paths: SubjectPaths = PLACEHOLDERS,
): JsonObject {
  const given = section[field];
  return typeof given === "string" ? {} : settingsFor(given, paths);
}
