import { isObject, type JsonObject, parseJson, stringOf } from "../../support/json.ts";

/** What the two copies of the probe plugin noted. */
export interface Notes {
  /** The notes of one kind from the copy before the subject's plugins, or from the one after. */
  of(side: "first" | "last", event: string): JsonObject[];
  /** Whether something of this kind reached the subject's plugins and did not come out of them. */
  stopped(event: string, id?: string): boolean;
}

export function readNotes(log: string): Notes {
  const notes = log.split("\n").map(parseJson).filter(isObject);
  const of: Notes["of"] = (side, event) => notes.filter((note) => note.side === side && note.event === event);
  const count = (side: "first" | "last", event: string, id?: string) =>
    of(side, event).filter((note) => !id || note.id === id).length;
  return { of, stopped: (event, id) => count("first", event, id) > count("last", event, id) };
}

/** The `error` of the last line in OpenCode's log that has this message. */
export function loggedError(stderr: string, message: string): string | undefined {
  const line = stderr
    .split("\n")
    .findLast((each) => each.includes("level=ERROR") && each.includes(` message=${message} `));
  return line && (stringOf(parseJson(/ error=("(?:[^"\\]|\\.)*")/.exec(line)?.[1] ?? "")) || line);
}
