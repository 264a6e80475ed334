import { type Json, objectsIn } from "../../_shared/json.ts";
import { callOf, type Replies, type Rewrite, rewrittenJson } from "./replies.ts";

const PIECE = /^response\.(?:function_call_arguments|custom_tool_call_input)\.(?:delta|done)$/;

export const responses: Replies = {
  whole(reply, rewrite) {
    for (const item of objectsIn(reply.output)) rewriteItem(item, rewrite);
  },
  /** A stream gives a call's arguments in pieces, and then whole up to three times. The pieces become one. */
  stream(rewrite) {
    const held = new Map<unknown, Map<unknown, Json>>();
    return (event) => {
      const { type, output_index: index } = event;
      if (PIECE.test(String(type))) {
        held.set(index, (held.get(index) ?? new Map()).set(type, event));
        return [];
      }
      for (const reply of objectsIn(event.response)) responses.whole(reply, rewrite);
      const [item] = objectsIn(event.item);
      if (!item || type !== "response.output_item.done") return [event];
      rewriteItem(item, rewrite);
      const key = item.type === "function_call" ? "arguments" : "input";
      const pieces = Array.from(held.get(index)?.values() ?? [], (piece) => ({
        ...piece,
        ["delta" in piece ? "delta" : key]: item[key],
      }));
      return [...pieces, event];
    };
  },
};

function rewriteItem(item: Json, rewrite: Rewrite): void {
  // A tool in another namespace is someone else's, whatever its name.
  const name = (item.namespace ?? "functions") === "functions" ? item.name : `${item.namespace}.${item.name}`;
  if (item.type === "function_call")
    item.arguments = rewrittenJson(callOf(item.call_id, name, item.arguments), rewrite);
  if (item.type === "custom_tool_call") item.input = rewrite(callOf(item.call_id, name, item.input));
}
