import type { Protocol } from "../protocol.ts";
import { answers } from "./answer.ts";
import { DEFAULT_UPSTREAM, findCredential } from "./credential.ts";
import { layoutOf } from "./layout.ts";
import { parse } from "./parse.ts";
import { refusalOf } from "./refusal.ts";
import { answerOther, errorOf, reply } from "./reply.ts";

/** The Anthropic Messages API. */
export const anthropic: Protocol = {
  callId: (number) => `toolu_step_${number}`,
  parse,
  refusalOf,
  layoutOf,
  reply,
  answerOther,
  errorOf,
  tokenCountUrl: /\/messages\/count_tokens\b/,
  live: {
    defaultUpstream: DEFAULT_UPSTREAM,
    defaultModel: "claude-haiku-4-5",
    ownsModel: (name) => name.startsWith("claude-"),
    findCredential,
    mayForward: (url) => /^\/v1\/(messages|messages\/count_tokens|models)(\?|$)/.test(url),
    credentialHeaders: ["authorization", "x-api-key"],
    answers,
  },
};
