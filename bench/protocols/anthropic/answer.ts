import type { StopReason } from "@anthropic-ai/sdk/resources/messages";
import { amountOf, dig, objectsIn, stringOf } from "../../support/json.ts";
import type { AnswerFormat } from "../protocol.ts";
import { MESSAGES_PATH, paramsOf, pathOf } from "./parse.ts";

const USUAL: string[] = ["end_turn", "tool_use", "stop_sequence", "pause_turn"] satisfies StopReason[];
/** `content_filter` is how some gateways pass on another vendor's refusal. */
const REFUSING = /refusal|content_filter|context_window/;

export const answers: AnswerFormat = {
  modelAsked: (request) =>
    pathOf(request) === MESSAGES_PATH ? stringOf(paramsOf(request)?.model) : undefined,
  read(event) {
    const message = event.message ?? event;
    const reason = stringOf(dig(event, "delta", "stop_reason") ?? event.stop_reason);
    const blocks = objectsIn([event.content_block, event.content].flat());
    return {
      model: stringOf(dig(message, "model")),
      usage: dig(message, "usage"),
      output:
        event.type === "content_block_delta"
          ? event.delta
          : objectsIn(event.content).length > 0 && event.content,
      hasContent:
        [event.delta, ...blocks].some((each) => stringOf(dig(each, "text")).trim()) ||
        blocks.some(({ type }) => !/^text$|thinking$/.test(stringOf(type))),
      hasCalls: blocks.some(({ type }) => type === "tool_use"),
      isWhole: reason !== "" || event.type === "message_stop" || event.type === "message",
      refusal: REFUSING.test(reason) ? reason : undefined,
      oddEnd: USUAL.includes(reason) ? undefined : reason,
      isPremium: dig(message, "usage", "speed") === "fast",
    };
  },
  tokensIn(usage) {
    // The totals leave out what the server spent on the side, as on a compaction.
    const parts = [
      usage,
      ...objectsIn(usage.iterations).filter(({ type }) => type !== "message" && type !== "fallback_message"),
    ];
    const sum = (...path: string[]) => parts.reduce((total, part) => total + amountOf(dig(part, ...path)), 0);
    const [cacheRead, cacheWrite] = [sum("cache_read_input_tokens"), sum("cache_creation_input_tokens")];
    return {
      input: sum("input_tokens") + cacheRead + cacheWrite,
      output: sum("output_tokens"),
      cacheRead,
      cacheWrite,
      longCacheWrite: sum("cache_creation", "ephemeral_1h_input_tokens"),
      searches: sum("server_tool_use", "web_search_requests"),
    };
  },
};
