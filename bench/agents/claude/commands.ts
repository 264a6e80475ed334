import { isObject, type JsonObject, objectsIn } from "../../support/json.ts";

/** The handlers in a Claude Code hook table, with their event. They are the table's own objects. */
export function handlersOf(table: unknown): { event: string; handler: JsonObject }[] {
  return Object.entries(isObject(table) ? table : {}).flatMap(([event, groups]) =>
    objectsIn(groups).flatMap((group) => objectsIn(group.hooks).map((handler) => ({ event, handler }))),
  );
}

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
