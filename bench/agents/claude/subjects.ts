import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { SubjectDefinition } from "../../core/subject.ts";
import { PLACEHOLDERS, type SubjectSupport } from "../section.ts";
import { commandsOf } from "./commands.ts";
import { subjectOfPlugin } from "./plugin-dir.ts";
import { readPlugin } from "./plugins.ts";
import { NAME, ownSettings, type Section, sectionOf, sectionSchema } from "./section.ts";
import { subjectOfSettings } from "./settings-file.ts";
import { withStoredSettings } from "./stored-settings.ts";

export const subjects: SubjectSupport<Section> = {
  schema: sectionSchema,
  pathsIn: ({ plugins = [] }, base) =>
    plugins.map((path) => ({
      field: "plugins",
      path,
      onHost: path === "." && existsSync(join(base, ".claude-plugin")),
    })),
  commandsOf: (section, hostPathOf) => [
    ...commandsOf(ownSettings(section, PLACEHOLDERS).hooks),
    ...(section.plugins ?? []).map(hostPathOf).flatMap((plugin) => [
      `plugin: ${plugin}`,
      ...readPlugin(plugin)
        .hooks.flatMap(commandsOf)
        .map((hook) => hook.replace(/\$\{?CLAUDE_PLUGIN_ROOT\}?/g, () => plugin)),
    ]),
  ],
  adopt: async (subject, base) => withStoredSettings(await withSettingsFile(subject, base)),
  importers: {
    pluginDirs: {
      flag: "--plugin-dir",
      argument: "dir",
      help: "add a Claude Code plugin as a subject",
      read: subjectOfPlugin,
    },
    settings: {
      flag: "--settings",
      argument: "file",
      help: "add a Claude Code settings file as a subject",
      read: subjectOfSettings,
    },
  },
};

/** A settings file brings scripts along, so it becomes an included subject with a folder of its own. */
async function withSettingsFile(subject: SubjectDefinition, base: string): Promise<SubjectDefinition> {
  const { settings, ...rest } = sectionOf(subject);
  if (typeof settings !== "string") return subject;
  return {
    ...subject,
    agents: { ...subject.agents, [NAME]: rest },
    includes: [...subject.includes, await subjectOfSettings(resolve(base, settings))],
  };
}
