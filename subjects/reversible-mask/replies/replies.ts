import { type Json, parsed } from "../../_shared/json.ts";
import type { Call } from "../../_shared/requests/places.ts";

/** Gives the arguments that the agent gets for a call. */
export type Rewrite = (call: Call) => unknown;

/** Where one API's replies hold tool calls. */
export interface Replies {
  /** Changes the calls of a whole reply in place. */
  whole(reply: Json, rewrite: Rewrite): void;
  /** For one stream, gives the events that go out in place of each that comes in. */
  stream(rewrite: Rewrite): (event: Json) => Json[];
}

export function callOf(id: unknown, name: unknown, input: unknown): Call {
  return { id: typeof id === "string" ? id : undefined, name: String(name), input };
}

/** For a call whose `input` is JSON in a string. Arguments that were cut off are the agent's to deal with. */
export function rewrittenJson(call: Call, rewrite: Rewrite): unknown {
  const input = parsed(call.input);
  if (input === undefined) return call.input;
  const rewritten = JSON.stringify(rewrite({ ...call, input }));
  return rewritten === JSON.stringify(input) ? call.input : rewritten;
}
