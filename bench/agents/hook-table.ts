import { entriesOf, type JsonObject, objectsIn, stringOf } from "../support/json.ts";

export interface Hook {
  event: string;
  matcher?: string;
  /** The object in the table itself, so that a change to it changes the table. */
  handler: JsonObject;
}

/** The handlers in a table that has a list of groups for each event, and a list of `hooks` in each group. */
export function handlersOf(table: unknown): Hook[] {
  return entriesOf(table).flatMap(([event, groups]) =>
    objectsIn(groups).flatMap((group) =>
      objectsIn(group.hooks).map((handler) => ({ event, matcher: stringOf(group.matcher), handler })),
    ),
  );
}

/** The command of a handler or an MCP server, with its arguments. */
export function commandLineOf({ command, args }: JsonObject): string {
  return [command, args].flat().map(stringOf).join(" ");
}
