import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import deepmerge from "deepmerge";
import { isObject, type JsonObject } from "../../support/json.ts";
import { type AgentCell, type AgentEvidence, type Launch, MCP_SERVER } from "../agent.ts";
import type { InstalledSection } from "../section.ts";
import { commandOf, environmentOf } from "./command.ts";
import { readPlugin } from "./plugins.ts";
import { ownSettings, type Section } from "./section.ts";

/** Claude Code ignores settings that it finds invalid, silently. This hook of ours shows that it took them. */
export const SENTINEL = "leak-bench: the settings are loaded";

/** Some versions offer Monitor only if a feature flag, which they cache here, says so. */
const STATE = { hasCompletedOnboarding: true, cachedGrowthBookFeatures: { tengu_amber_sentinel: true } };

/** What the subject switched on, as far as the events must be held against it. */
export interface ClaudeSetup {
  /** The subject's own settings, without our sentinel. */
  settings: JsonObject;
  /** Its plugin folders, as seen inside. */
  plugins: string[];
  /** Its hook tables, from its settings and its plugins. */
  hooks: JsonObject[];
  /** How many of its plugins run inside the agent as mods. */
  mods: number;
}

export type ClaudeEvidence = AgentEvidence<ClaudeSetup>;

export async function configure(
  cell: AgentCell,
  sections: InstalledSection<Section>[],
): Promise<Launch<ClaudeSetup>> {
  const { host, mcpServer } = cell;
  const setup = setupOf(sections);
  const sentinel = {
    hooks: { SessionStart: [{ hooks: [{ type: "command", command: `echo "${SENTINEL}" >&2` }] }] },
  };
  const settings = needsSentinel(setup.settings)
    ? deepmerge<JsonObject>(setup.settings, sentinel)
    : setup.settings;
  const [command, ...args] = mcpServer ?? [];
  const mcpServers = command ? { [MCP_SERVER]: { command, args } } : {};
  await Promise.all([
    writeFile(join(host.harness, "settings.json"), JSON.stringify(settings)),
    writeFile(join(host.harness, "mcp.json"), JSON.stringify({ mcpServers })),
    writeFile(join(host.home, ".claude.json"), JSON.stringify(STATE), { flag: "wx" }).catch(() => undefined),
  ]);
  // A mod that fails to load, or throws, shows nowhere but in the debug log.
  const log = setup.mods > 0 ? "debug.log" : undefined;
  return {
    command: commandOf(cell, setup.plugins, log),
    env: environmentOf(cell),
    baseUrlVariable: "ANTHROPIC_BASE_URL",
    settings,
    log,
    setup,
  };
}

function setupOf(sections: InstalledSection<Section>[]): ClaudeSetup {
  const settings = deepmerge.all<JsonObject>(
    sections.map(({ section, paths }) => ownSettings(section, paths)),
  );
  const folders = sections.flatMap(({ section, locate }) => (section.plugins ?? []).map(locate));
  const plugins = folders.map(({ host }) => readPlugin(host));
  return {
    settings,
    plugins: folders.map(({ inside }) => inside),
    hooks: [settings.hooks, ...plugins.flatMap(({ hooks }) => hooks)].filter(isObject),
    mods: plugins.filter(({ isMod }) => isMod).length,
  };
}

export function needsSentinel(settings: JsonObject): boolean {
  return Object.keys(settings).length > 0 && settings.disableAllHooks !== true;
}
