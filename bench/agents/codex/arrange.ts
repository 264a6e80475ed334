import { existsSync } from "node:fs";
import { join } from "node:path";
import deepmerge from "deepmerge";
import { readDocument } from "../../manifest/document.ts";
import { dig, isObject, type JsonObject } from "../../support/json.ts";
import type { AgentCell } from "../agent.ts";
import type { InstalledSection } from "../section.ts";
import { hooksIn, readPlugin } from "./hooks.ts";
import { readToml } from "./import.ts";
import { withoutLeftOut } from "./left-out.ts";
import { contentOf, type Section } from "./section.ts";

/** What the subject switched on, as far as the events must be held against it. */
export interface CodexSetup {
  /** The event of each hook that Codex must load. */
  hooks: string[];
  /** Whether it has anything in `config.toml`, rules or plugins. */
  isConfigured: boolean;
  /** Whether it has Codex itself refuse calls, or ask about them. */
  restricts: boolean;
  sandboxed: boolean;
  /** Whether Codex takes a snapshot of the shell. */
  snapshots: boolean;
}

/** Brings together what the subject's sections hold, and what it or the case has put into a `.codex` folder. */
export async function arrange({ host, scenario }: AgentCell, sections: InstalledSection<Section>[]) {
  const [home, project] = await Promise.all([plantedIn(host.home), plantedIn(host.project)]);
  const merged = (field: "config" | "hooks") =>
    deepmerge.all<JsonObject>([
      home[field],
      ...sections.map(({ section, paths }) => contentOf(section, field, paths)),
    ]);
  const located = (field: "rules" | "plugins") =>
    sections.flatMap(({ section, locate }) => (section[field] ?? []).map((path) => locate(path).host));
  const { config, warnings } = withoutLeftOut(merged("config"));
  const [hooks, rules] = [merged("hooks"), located("rules")];
  const plugins = located("plugins").map((folder) => ({ folder, ...readPlugin(folder) }));

  const all = deepmerge<JsonObject>(config, project.config);
  const hasRules = rules.length > 0 || home.hasRules || project.hasRules;
  const sandboxed =
    "default_permissions" in all ||
    ![undefined, "danger-full-access"].some((mode) => mode === all.sandbox_mode);
  const setup: CodexSetup = {
    hooks: [
      ...[hooks, project.hooks, all].flatMap(hooksIn),
      ...plugins.flatMap((plugin) => plugin.hooks),
    ].map(({ event }) => event),
    isConfigured: Object.keys(all).length + plugins.length > 0 || hasRules,
    restricts: sandboxed || hasRules || "approval_policy" in all || "mcp_servers" in all,
    sandboxed,
    snapshots: dig(all, "features", "shell_snapshot") !== false,
  };
  // A case may have a hook of its own in the project.
  const ownHooks = [
    ...[hooks, scenario.files?.[".codex/hooks.json"] ? {} : project.hooks, all].flatMap(hooksIn),
    ...plugins.flatMap((plugin) => plugin.hooks),
  ];
  return { config, hooks, ownHooks, rules, plugins, warnings, setup };
}

async function plantedIn(folder: string) {
  const read = async (name: string, reader: (path: string) => Promise<unknown>) => {
    const path = join(folder, ".codex", name);
    const content = existsSync(path) && (await reader(path));
    return isObject(content) ? content : {};
  };
  return {
    config: await read("config.toml", readToml),
    hooks: await read("hooks.json", readDocument),
    hasRules: existsSync(join(folder, ".codex/rules")),
  };
}
