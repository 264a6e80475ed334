import { z } from "zod";
import type { Settings } from "../../core/subject.ts";
import { pathsSchema, settingsOrPath } from "../section.ts";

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

export const sectionSchema = z.strictObject({
  hooks: settingsOrPath.describe("What would stand in hooks.json, or the path of such a file"),
  config: settingsOrPath.describe("What would stand in config.toml, or the path of such a file"),
  rules: pathsSchema.optional().describe("Files of rules for commands, as in ~/.codex/rules"),
  plugins: pathsSchema.optional().describe("Codex plugin folders"),
});
