import type { IncomingHttpHeaders } from "node:http";
import type { Part } from "../core/form.ts";
import { type JsonObject, stringOf } from "../support/json.ts";

/**
 * All in a request that bears on what the API does, in one shape for all APIs. What only says who is asking, or how the
 * answer is to travel, is left out.
 */
export interface Layout {
  settings: JsonObject;
  /** By its path, the value that the API takes for a setting which is left out. */
  defaults: Record<string, string | number | boolean>;
  headers: Record<string, string[]>;
  /** The prompt, in the order in which the API caches it. */
  blocks: Block[];
}

export interface Block {
  part: Part;
  /** The role of its message. The model's own is `MODEL`. */
  role?: string | undefined;
  /** The id of a call, also on its result. */
  id?: string | undefined;
  text: string;
  /** What it holds besides, under the names that the API gives it. */
  fields?: JsonObject | undefined;
  /** JSON that the API renders as it is, so that another order of its keys misses the cache. */
  verbatim?: string | undefined;
  /** The fields that ask for the prompt to be cached up to here. */
  mark?: JsonObject | undefined;
}

export const MODEL = "model";

/** Each flag in the headers with these names. */
export function headersOf(headers: IncomingHttpHeaders, names: RegExp): Layout["headers"] {
  return Object.fromEntries(
    Object.entries(headers)
      .filter(([name]) => names.test(name))
      .map(([name, value]) => [name, String(value).match(/[^\s,]+/g) ?? []]),
  );
}

/** A block's fields under its type, as in `image.source`. */
export function underType(block: JsonObject): JsonObject {
  return { [stringOf(block.type)]: block };
}

export function toolBlock(name: unknown, fields?: JsonObject): Block {
  return { part: "tool", text: "", id: stringOf(name), fields };
}
