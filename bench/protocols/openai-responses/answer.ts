import { amountOf, dig, objectsIn, stringOf } from "../../support/json.ts";
import type { AnswerFormat } from "../protocol.ts";
import { bodyOf } from "./parse.ts";

export const answers: AnswerFormat = {
  modelAsked: (request) =>
    request.url.startsWith("/v1/responses") ? stringOf(bodyOf(request)?.model) : undefined,
  read(event) {
    const type = stringOf(event.type);
    const response = event.response ?? event;
    const items = objectsIn(dig(response, "output"));
    const allItems = [...items, ...objectsIn([event.item])];
    const parts = allItems.flatMap(({ content }) => objectsIn(content));
    const refuses = parts.some((part) => part.type === "refusal");
    const cutBy = stringOf(dig(response, "incomplete_details", "reason"));
    const hasFailed = type === "error" || type === "response.failed" || event.status === "failed";
    return {
      model: stringOf(dig(response, "model")),
      usage: dig(response, "usage"),
      output: event.delta ?? event.item ?? (!type && items.length > 0 && items),
      hasContent:
        parts.some((part) => part.type === "output_text" && stringOf(part.text).trim()) ||
        allItems.some((item) => item.type !== "message" && item.type !== "reasoning"),
      hasCalls: allItems.some((item) => item.call_id),
      isWhole: type ? /^response\.(completed|incomplete)$/.test(type) : Array.isArray(event.output),
      error: hasFailed ? stringOf(dig(response, "error", "message") ?? event.message) || "failed" : undefined,
      refusal: refuses ? "refusal" : cutBy === "content_filter" ? cutBy : undefined,
      oddEnd: cutBy,
      isPremium: /priority|fast/.test(stringOf(dig(response, "service_tier"))),
    };
  },
  tokensIn: (usage) => ({
    input: amountOf(usage.input_tokens),
    output: amountOf(usage.output_tokens),
    cacheRead: amountOf(dig(usage, "input_tokens_details", "cached_tokens")),
    cacheWrite: amountOf(dig(usage, "input_tokens_details", "cache_write_tokens")),
  }),
};
