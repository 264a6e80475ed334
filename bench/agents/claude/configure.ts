import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import deepmerge from "deepmerge";
import { isObject, type JsonObject } from "../../support/json.ts";
import type { AgentCell, Configuration } from "../agent.ts";
import { MCP_SERVER } from "../paths.ts";
import { HOOKS_FILE, pluginHooks, readPluginFile } from "./plugins.ts";

/** Claude Code ignores settings that it finds invalid, silently. This hook of ours shows that it took them. */
export const SENTINEL = "leak-bench: the settings are loaded";

/** A mod that fails to load, or throws, shows nowhere but here. */
export const DEBUG_LOG = "debug.log";

/** Some versions offer Monitor only if a feature flag, which they cache here, says so. */
const STATE = { hasCompletedOnboarding: true, cachedGrowthBookFeatures: { tengu_amber_sentinel: true } };

export async function configure(cell: AgentCell): Promise<Configuration> {
  const { host, subject, mcpServer } = cell;
  const sentinel = {
    hooks: { SessionStart: [{ hooks: [{ type: "command", command: `echo "${SENTINEL}" >&2` }] }] },
  };
  const settings = needsSentinel(subject.settings)
    ? deepmerge<JsonObject>(subject.settings, sentinel)
    : subject.settings;
  const [command, ...args] = mcpServer ?? [];
  const mcpServers = command ? { [MCP_SERVER]: { command, args } } : {};
  await Promise.all([
    writeFile(join(host.harness, "settings.json"), JSON.stringify(settings)),
    writeFile(join(host.harness, "mcp.json"), JSON.stringify({ mcpServers })),
    writeFile(join(host.home, ".claude.json"), JSON.stringify(STATE), { flag: "wx" }).catch(() => undefined),
  ]);
  const plugins = subject.plugins.map((plugin) => pluginHooks(join(host.subject, plugin)));
  const mods = countMods(cell);
  return {
    settings,
    hooks: [subject.settings.hooks, ...plugins.flat()].filter(isObject),
    mods,
    log: mods > 0 ? DEBUG_LOG : undefined,
  };
}

export function countMods({ host, subject }: AgentCell): number {
  return subject.plugins.filter((plugin) => readPluginFile(join(host.subject, plugin), HOOKS_FILE).modules)
    .length;
}

export function needsSentinel(settings: JsonObject): boolean {
  return Object.keys(settings).length > 0 && settings.disableAllHooks !== true;
}
