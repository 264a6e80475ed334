import { dirname, join } from "node:path";
import { dig, type JsonObject, objectOf, stringOf } from "../../support/json.ts";
import { foldersFrom } from "../../support/paths.ts";
import type { AgentCell } from "../agent.ts";
import { handlersOf } from "../hook-table.ts";
import { readPluginFile } from "./marketplace.ts";
import { isOfCase } from "./place.ts";
import type { Plugin } from "./plugins.ts";

const LOOPBACK = /^\w+:\/\/(localhost|127\.0\.0\.1|\[::1\])([:/]|$)/;

/** The MCP servers that a subject brings as files. */
export function plantedServers(cell: AgentCell): JsonObject {
  const files = [join(cell.host.home, ".claude.json"), join(cell.host.project, ".mcp.json")];
  return Object.assign({}, ...files.filter((file) => !isOfCase(file, cell)).map(serversIn));
}

/** The other servers that Claude Code would find: in the case's `.mcp.json`, and on the host in the folders above. */
export function strayServers(cell: AgentCell): string[] {
  const inProject = join(cell.host.project, ".mcp.json");
  const above = cell.hasOwnSystem ? [] : foldersFrom(dirname(cell.host.project));
  const files = [
    ...(isOfCase(inProject, cell) ? [inProject] : []),
    ...above.map((at) => join(at, ".mcp.json")),
  ];
  const own = plantedServers(cell);
  return files.flatMap((file) => Object.keys(serversIn(file))).filter((name) => !(name in own));
}

/** A warning for each server outside a plugin that a hook calls and the subject does not bring. */
export function missingServers(hooks: JsonObject[], planted: JsonObject): string[] {
  return hooks.flatMap(handlersOf).flatMap(({ handler }) => {
    const name = stringOf(handler.server);
    return handler.type === "mcp_tool" && !name.startsWith("plugin:") && !(name in planted)
      ? `A hook calls the MCP server "${name}", which it does not bring: add an .mcp.json to "projectFiles" in a manifest.`
      : [];
  });
}

function serversIn(file: string): JsonObject {
  return objectOf(readPluginFile(file, "").mcpServers);
}

/** The names of the servers that lie on another machine, which no cell can reach. */
export function remoteServers(plugins: Plugin[], more: JsonObject = {}): string[] {
  return [...plugins.map(({ servers }) => servers), more]
    .flatMap((servers) => Object.entries(servers))
    .flatMap(([name, server]) => {
      const url = stringOf(dig(server, "url"));
      return url && !LOOPBACK.test(url) ? name : [];
    });
}

export function unreachable(name: string): string {
  return `Its MCP server "${name}" is remote, and a cell cannot reach it.`;
}
