import { isObject, type JsonObject } from "../../support/json.ts";
import { handlersOf } from "../hook-table.ts";

export function commandsOf(table: unknown): string[] {
  return handlersOf(table).flatMap(({ event, handler }) => lineOf(event, handler));
}

export function serverCommandsOf(servers: JsonObject): string[] {
  return Object.values(servers).flatMap((server) => (isObject(server) ? lineOf("MCP server", server) : []));
}

function lineOf(kind: string, { command, args }: JsonObject): string[] {
  return typeof command === "string"
    ? [`${kind}: ${[command, ...(Array.isArray(args) ? args : [])].join(" ")}`]
    : [];
}
