import { isObject, type JsonObject, parseJson } from "../../support/json.ts";

/** What the two copies of the probe plugin noted. */
export interface Notes {
  /** The notes of one kind from the copy before the subject's plugins, or from the one after. */
  of(side: "first" | "last", event: string): JsonObject[];
  /** Whether something of this kind reached the subject's plugins and did not come out of them. */
  stopped(event: string, id?: string): boolean;
  /** Whether something of this kind came out of them other than it went in. */
  changed(event: string, id?: string): boolean;
}

export function readNotes(log: string): Notes {
  const notes = log.split("\n").map(parseJson).filter(isObject);
  const of: Notes["of"] = (side, event) => notes.filter((note) => note.side === side && note.event === event);
  const contents = (side: "first" | "last", event: string, id?: string) =>
    of(side, event).flatMap(({ side: _, ...note }) => (!id || note.id === id ? JSON.stringify(note) : []));
  return {
    of,
    stopped: (event, id) => contents("first", event, id).length > contents("last", event, id).length,
    changed(event, id) {
      const entered = contents("first", event, id);
      return entered.length > 0 && contents("last", event, id).some((each) => !entered.includes(each));
    },
  };
}
