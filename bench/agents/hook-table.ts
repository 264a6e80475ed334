import { isObject, type JsonObject, objectsIn, stringOf } from "../support/json.ts";

export interface Hook {
  event: string;
  matcher?: string;
  /** The object in the table itself, so that a change to it changes the table. */
  handler: JsonObject;
}

/** The handlers in a table that has a list of groups for each event, and a list of `hooks` in each group. */
export function handlersOf(table: unknown): Hook[] {
  return Object.entries(isObject(table) ? table : {}).flatMap(([event, groups]) =>
    objectsIn(groups).flatMap((group) =>
      objectsIn(group.hooks).map((handler) => ({ event, matcher: stringOf(group.matcher), handler })),
    ),
  );
}
