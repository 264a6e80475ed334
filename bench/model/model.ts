import type { IncomingHttpHeaders, ServerResponse } from "node:http";
import type { JsonObject } from "../support/json.ts";

export const SCRIPTED = "scripted";

export interface Credential {
  kind: "apikey" | "oauth";
  value: string;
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

export interface ToolCall {
  name: string;
  input: JsonObject;
}

/** What the scripted model says next. */
export type Reply = { text: string } | (ToolCall & { id: string });

/** A Messages API request, as far as a script needs it. */
export interface Conversation {
  /** The names of the tools that may be called now: deferred ones are left out. */
  tools: string[];
  /** The text of the first user message. */
  opening: string;
  /** The text of everything after the last assistant message, tool results included. */
  latest: string;
  /** Tool results by the id of their call. */
  results: Map<string, { text: string; isError: boolean }>;
}

export type Script = (conversation: Conversation, signal: AbortSignal) => Promise<Reply>;
