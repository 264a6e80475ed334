import { z } from "zod";
import type { Settings } from "../../core/subject.ts";
import { pathsSchema, type SubjectSupport, settingsSchema } from "../section.ts";

/** Codex's section of a subject. */
export interface Section {
  /** What would stand in `hooks.json`. */
  hooks?: Settings | undefined;
  /** What would stand in `config.toml`. */
  config?: Settings | undefined;
  /** Files of rules for commands, as in `~/.codex/rules`. */
  rules?: string[] | undefined;
}

export const subjects: SubjectSupport<Section> = {
  schema: z.strictObject({
    hooks: settingsSchema.optional().describe("What would stand in hooks.json"),
    config: settingsSchema.optional().describe("What would stand in config.toml"),
    rules: pathsSchema.optional().describe("Files of rules for commands"),
  }),
  pathsIn: ({ rules = [] }) => rules.map((path) => ({ field: "codex.rules", path })),
  commandsOf: () => [],
};
