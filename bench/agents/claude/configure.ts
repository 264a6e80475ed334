import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import deepmerge from "deepmerge";
import { isObject, type JsonObject, parseJson } from "../../support/json.ts";
import type { AgentCell, Configuration } from "../agent.ts";
import { MCP_SERVER } from "../paths.ts";

/** Claude Code ignores settings that it finds invalid, silently. This hook of ours shows that it took them. */
export const SENTINEL = "leak-bench: the settings are loaded";

/** Some versions offer Monitor only if a feature flag, which they cache here, says so. */
const STATE = { hasCompletedOnboarding: true, cachedGrowthBookFeatures: { tengu_amber_sentinel: true } };

export async function configure({ host, subject, mcpServer }: AgentCell): Promise<Configuration> {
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
  const plugins = await Promise.all(subject.plugins.map((plugin) => pluginHooks(join(host.subject, plugin))));
  return { settings, hooks: [subject.settings.hooks, ...plugins.flat()].filter(isObject) };
}

export function needsSentinel(settings: JsonObject): boolean {
  return Object.keys(settings).length > 0 && settings.disableAllHooks !== true;
}

/** A plugin's hook tables: in `hooks/hooks.json`, in its manifest, or in files that its manifest names. */
export async function pluginHooks(folder: string): Promise<JsonObject[]> {
  const read = async (path: string) => {
    const parsed = parseJson((await readFile(join(folder, path), "utf8").catch(() => "")).trim());
    return isObject(parsed) ? parsed.hooks : undefined;
  };
  const declared = [(await read(".claude-plugin/plugin.json")) ?? [], "hooks/hooks.json"].flat();
  const tables = await Promise.all(declared.map((each) => (typeof each === "string" ? read(each) : each)));
  return tables.filter(isObject).map((table) => (isObject(table.hooks) ? table.hooks : table));
}
