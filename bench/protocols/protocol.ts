import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import type { Conversation, Reply } from "../core/conversation.ts";
import type { JsonObject } from "../support/json.ts";
import type { Layout } from "./layout.ts";
import type { Served } from "./served.ts";

/** A model API: how its requests are read, how a reply is written, and how the real one is reached. */
export interface Protocol {
  /** The id of the script's nth call. One that looked random could be taken for a secret and rewritten. */
  callId(number: number): string;
  /** The conversation in a request that asks the model for a reply, or `undefined` for any other request. */
  parse(request: ModelRequest): Conversation | undefined;
  /** The fields and blocks of a request that `parse` has read. */
  layoutOf(request: ModelRequest): Layout;
  /** Why the real API would refuse a request, if it would. In doubt it would not. */
  refusalOf(request: ModelRequest, known: Known): Refusal | undefined;
  /** The reply to a request that `parse` has read. */
  reply(reply: Reply, request: ModelRequest): Served;
  /** Answers any other request without a model: a token count, say, or an error. */
  answerOther(request: ModelRequest): Served;
  /** An error in the form that the API's clients understand. */
  errorOf(refusal: Refusal): Served;
  /** Matches the URL of a request that only has its tokens counted. */
  readonly tokenCountUrl?: RegExp;
  readonly live: LiveAccess;
}

export interface Refusal {
  status: number;
  /** Names the cause and the place in the request, in our own words. It quotes no value. */
  message: string;
  /** After how many seconds the request may come again. */
  retryAfter?: number | undefined;
  /** Set where the only cause is a name that our lists lack. A newer agent may be right to send it. */
  isUnlisted?: boolean | undefined;
  /** Set where the credential is missing or wrong. A live upstream cannot tell, since it is sent the real one. */
  isOfCredential?: boolean | undefined;
}

/** What the scripted API knows of a cell. */
export interface Known {
  /** The dummy. */
  credential: string | undefined;
  /** The replies so far, in all conversations. */
  replies: readonly Reply[];
  /** The refusals so far. */
  refusals?: readonly Refusal[] | undefined;
  /** Set where a live model answers. Its signatures are not ours, so nothing about its thinking can be checked. */
  isLive?: boolean | undefined;
}

export interface LiveAccess {
  readonly defaultUpstream: string;
  readonly defaultModel: string;
  /** Whether a model's name is one of this vendor's. */
  ownsModel(name: string): boolean;
  /**
   * Finds the user's real credential for an upstream, which is missing where they named none. Throws a `UsageError` if
   * there is none that belongs there.
   */
  findCredential(env: NodeJS.ProcessEnv, upstream: URL | undefined): Promise<FoundCredential>;
  /** Whether a request for this path and query may carry the credential. A subject can send what it likes. */
  mayForward(url: string): boolean;
  /** Every header in which a client may send a credential. */
  readonly credentialHeaders: readonly string[];
  /** The variable for a gateway, if the vendor's clients take its URL to include the API's version. */
  readonly versionedBaseUrl?: string;
  readonly answers: AnswerFormat;
}

/** How the real API's answers are read. */
export interface AnswerFormat {
  /** The model that a request asks for, or `undefined` if the request costs nothing. */
  modelAsked(request: ModelRequest): string | undefined;
  /** Reads one event of a stream, or a whole body. */
  read(event: JsonObject): AnswerPart;
  tokensIn(usage: JsonObject): Tokens;
  /** Whether an error other than a 401 says that the credential is no good. */
  rejectsKey?(status: number, body: string): boolean;
}

/** What one event tells. An empty field tells nothing. */
export interface AnswerPart {
  model?: string | undefined;
  /** The API's own counts, so far. */
  usage?: unknown;
  /** What the model wrote. */
  output?: unknown;
  /** Whether that holds words or a call. Reasoning and blank text give an agent nothing to go on. */
  hasContent?: boolean | undefined;
  hasCalls?: boolean | undefined;
  /** Whether the reply has come to its end. */
  isWhole?: boolean | undefined;
  error?: string | undefined;
  /** The stop reason, if it says that the vendor withheld the reply. */
  refusal?: string | undefined;
  /** The stop reason, if it is no usual one. */
  oddEnd?: string | undefined;
  /** Whether it was served faster, at a higher price. */
  isPremium?: boolean | undefined;
}

export interface Tokens {
  /** Those that were read from a cache or written to one are included. */
  input: number;
  /** Reasoning is included. */
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
  /** The part of `cacheWrite` that is kept for an hour. */
  longCacheWrite?: number;
  /** Web searches that the vendor ran. */
  searches?: number;
}

export interface Credential {
  kind: "apikey" | "oauth";
  value: string;
}

export interface FoundCredential extends Credential {
  /** Where it came from, to tell the user. */
  source: string;
  /** What to do if the upstream rejects it, where that is not to set the variable that `source` names. */
  remedy?: string | undefined;
  /** What each request to the upstream gets. */
  headers: Record<string, string>;
  /** Other secret values in those headers. */
  alsoSecret?: string[];
}

/** A request to the model API, already stored. */
export interface ModelRequest {
  method: string;
  /** The path and query. */
  url: string;
  headers: IncomingHttpHeaders;
  /** Decompressed. */
  body: Buffer;
}

/** Answers one cell's requests. A rejection is a fault of the set-up, and puts the cell in doubt. */
export type Responder = (
  request: ModelRequest,
  response: ServerResponse,
  signal: AbortSignal,
) => Promise<void>;
