import { basename } from "node:path";
import { isObject, type JsonObject, stringOf } from "../../support/json.ts";
import { manifestOf, readPluginFile } from "./marketplace.ts";

export interface Plugin {
  name: string;
  manifest: JsonObject;
  /** Its hook tables, from `hooks/hooks.json`, its manifest and the files that this names. */
  hooks: JsonObject[];
  /** Its MCP servers, by the names that Claude Code gives them. */
  servers: JsonObject;
  /** Whether it has any, which includes those in a bundle. */
  hasServers: boolean;
  isMod: boolean;
}

export function readPlugin(folder: string): Plugin {
  const { manifest } = manifestOf(folder);
  const name = stringOf(manifest.name) || basename(folder);
  const usual = readPluginFile(folder, "hooks/hooks.json");
  const tables = (key: string, more: unknown) =>
    [manifest[key] ?? [], more]
      .flat()
      .map((each) => (typeof each === "string" ? readPluginFile(folder, each) : each))
      .filter(isObject)
      .map((table) => (isObject(table[key]) ? table[key] : table));
  const servers = tables("mcpServers", ".mcp.json").flatMap((table) => Object.entries(table));
  return {
    name,
    manifest,
    hooks: tables("hooks", usual.hooks),
    servers: Object.fromEntries(servers.map(([key, server]) => [`plugin:${name}:${key}`, server])),
    hasServers: servers.length > 0 || manifest.mcpServers !== undefined,
    isMod: Boolean(usual.modules),
  };
}
