import { isObject, type Json, objectsIn } from "../../_shared/json.ts";
import { callOf, type Replies, rewrittenJson } from "./replies.ts";

export const anthropic: Replies = {
  whole(reply, rewrite) {
    for (const block of objectsIn(reply.content))
      if (block.type === "tool_use") block.input = rewrite(callOf(block.id, block.name, block.input));
  },
  /** A call's arguments come in pieces, so they are held back until they are whole. */
  stream(rewrite) {
    const calls = new Map<unknown, { block: Json; json: string }>();
    return (event) => {
      const { type, index, content_block: block, delta } = event;
      if (isObject(block) && block.type === "tool_use") calls.set(index, { block, json: "" });
      const held = calls.get(index);
      if (held && isObject(delta) && delta.partial_json !== undefined) {
        held.json += delta.partial_json;
        return [];
      }
      if (!held?.json || type !== "content_block_stop") return [event];
      const json = rewrittenJson(callOf(held.block.id, held.block.name, held.json), rewrite);
      const whole = { type: "input_json_delta", partial_json: json };
      return [{ type: "content_block_delta", index, delta: whole }, event];
    };
  },
};
