import { amountOf, dig, objectsIn, stringOf } from "../../support/json.ts";
import type { AnswerFormat } from "../protocol.ts";
import { asksForReply, endpointOf } from "./parse.ts";

export const answers: AnswerFormat = {
  modelAsked: (request) => (asksForReply(request) ? endpointOf(request).model : undefined),
  read(event) {
    const [candidate] = objectsIn(event.candidates);
    const reason = stringOf(dig(event, "promptFeedback", "blockReason") ?? candidate?.finishReason);
    const parts = objectsIn(dig(candidate, "content", "parts")).filter(({ text }) => text !== "");
    return {
      model: stringOf(event.modelVersion),
      usage: event.usageMetadata,
      output: parts.length > 0 && parts,
      hasContent: parts.some(
        ({ text, thought, functionCall }) => functionCall || (!thought && stringOf(text).trim()),
      ),
      hasCalls: parts.some(({ functionCall }) => functionCall),
      isWhole: reason !== "",
      refusal: reason === "STOP" || reason === "MAX_TOKENS" ? undefined : reason,
      oddEnd: reason === "STOP" ? undefined : reason,
    };
  },
  tokensIn: (usage) => ({
    input: amountOf(usage.promptTokenCount) + amountOf(usage.toolUsePromptTokenCount),
    output: amountOf(usage.candidatesTokenCount) + amountOf(usage.thoughtsTokenCount),
    cacheRead: amountOf(usage.cachedContentTokenCount),
  }),
  // A wrong or expired key gets a 400, and one that is leaked, suspended or barred from this API a 403.
  rejectsKey: (status, body) =>
    (status === 400 || status === 403) &&
    /"(API_KEY_\w+|CONSUMER_SUSPENDED)"|API key (not valid|not found|expired|was reported as leaked)/i.test(
      body,
    ),
};
