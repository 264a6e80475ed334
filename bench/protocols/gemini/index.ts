import { keyFinder } from "../credential.ts";
import type { Protocol } from "../protocol.ts";
import { answers } from "./answer.ts";
import { layoutOf } from "./layout.ts";
import { parse } from "./parse.ts";
import { refusalOf } from "./refusal.ts";
import { answerOther, errorOf, reply } from "./reply.ts";

const VENDOR = {
  name: "Google",
  origin: "https://generativelanguage.googleapis.com",
  baseUrlVariable: "GOOGLE_GEMINI_BASE_URL",
};

/** No other query passes: `key` and `access_token` would replace the credential, and `$…` sets system parameters. */
const FORWARDED =
  /^\/v1(alpha|beta)?\/models\/\w[\w.-]*:(generateContent|streamGenerateContent|countTokens)(\?alt=sse)?$/;

/** Google's Gemini API. */
export const geminiApi: Protocol = {
  callId: (number) => `call_step_${number}`,
  parse,
  layoutOf,
  refusalOf,
  reply,
  answerOther,
  errorOf,
  tokenCountUrl: /:countTokens\b/,
  live: {
    defaultUpstream: VENDOR.origin,
    defaultModel: "gemini-3.5-flash-lite",
    ownsModel: (name) => /^(gemini|gemma)-/.test(name),
    // Gemini CLI takes GOOGLE_API_KEY for Vertex AI alone, which is another host.
    findCredential: keyFinder(VENDOR, ["GEMINI_API_KEY"], (key) => ({ "x-goog-api-key": key })),
    mayForward: (url) => FORWARDED.test(url),
    credentialHeaders: ["authorization", "x-goog-api-key", "x-goog-user-project"],
    answers,
  },
};
