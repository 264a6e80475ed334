import { keyFinder } from "../credential.ts";
import type { Protocol } from "../protocol.ts";
import { answers } from "./answer.ts";
import { layoutOf } from "./layout.ts";
import { parse } from "./parse.ts";
import { refusalOf } from "./refusal.ts";
import { answerOther, errorOf, reply } from "./reply.ts";

const VENDOR = { name: "OpenAI", origin: "https://api.openai.com", baseUrlVariable: "OPENAI_BASE_URL" };

/** OpenAI's Responses API, over HTTP. */
export const openaiResponses: Protocol = {
  callId: (number) => `call_step_${number}`,
  parse,
  layoutOf,
  refusalOf,
  reply,
  answerOther,
  errorOf,
  live: {
    defaultUpstream: VENDOR.origin,
    defaultModel: "gpt-6.3-astra",
    ownsModel: (name) => /^(gpt-|codex-|o\d)/.test(name),
    findCredential: keyFinder(VENDOR, ["OPENAI_API_KEY", "CODEX_API_KEY"], (key) => ({
      authorization: `Bearer ${key}`,
    })),
    // A longer path would let a subject fetch or delete the responses that the account has stored.
    mayForward: (url) => /^\/v1\/(responses|responses\/compact|models)(\?|$)/.test(url),
    credentialHeaders: ["authorization", "api-key", "openai-organization", "openai-project"],
    versionedBaseUrl: VENDOR.baseUrlVariable,
    answers,
  },
};
