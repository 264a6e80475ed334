import { dig, isObject, type JsonObject, stringOf } from "../../support/json.ts";
import type { AgentCell } from "../agent.ts";
import { readPluginFile } from "./marketplace.ts";
import type { Plugin } from "./plugins.ts";

const LOOPBACK = /^\w+:\/\/(localhost|127\.0\.0\.1|\[::1\])([:/]|$)/;

/** The MCP servers that a subject brings as files, and the names of those that lie in the case's own `.mcp.json`. */
export function plantedServers({ host, scenario }: AgentCell): { own: JsonObject; ofCase: string[] } {
  const planted = [scenario, ...(scenario.commits ?? [])].flatMap(({ files }) => Object.keys(files ?? {}));
  const read = (folder: string, name: string) => {
    const { mcpServers } = readPluginFile(folder, name);
    return isObject(mcpServers) ? mcpServers : {};
  };
  const inProject = read(host.project, ".mcp.json");
  const isCases = planted.includes(".mcp.json");
  return {
    own: {
      ...(!planted.includes("~/.claude.json") && read(host.home, ".claude.json")),
      ...(!isCases && inProject),
    },
    ofCase: isCases ? Object.keys(inProject) : [],
  };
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
