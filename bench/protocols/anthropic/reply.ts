import type {
  Message,
  MessageTokensCount,
  RawContentBlockDelta,
  RawMessageStreamEvent,
  TextBlock,
  ThinkingBlock,
  ToolUseBlock,
} from "@anthropic-ai/sdk/resources/messages";
import type { ErrorType } from "@anthropic-ai/sdk/resources/shared";
import type { Reply } from "../../core/conversation.ts";
import { stringOf } from "../../support/json.ts";
import { fragmentsOf } from "../fragments.ts";
import type { ModelRequest, Refusal } from "../protocol.ts";
import type { Served } from "../served.ts";
import { COUNT_PATH, paramsOf, pathOf } from "./parse.ts";
import { thinkingOf } from "./thinking.ts";

type Block = ThinkingBlock | TextBlock | ToolUseBlock;

const ERROR_TYPES: Record<number, ErrorType | "request_too_large"> = {
  401: "authentication_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
};
const PING = 'event: ping\ndata: {"type": "ping"}\n\n';
const REQUEST_ID = "req_scripted";
const USUAL: Served = {
  encodings: ["br", "gzip"],
  headers: {
    "request-id": REQUEST_ID,
    "anthropic-ratelimit-requests-limit": "4000",
    "anthropic-ratelimit-requests-remaining": "3999",
    vary: "Accept-Encoding",
  },
};
const STREAM_HEADERS = { "content-type": "text/event-stream; charset=utf-8", "cache-control": "no-cache" };

/** An agent joins messages that share an id. */
let messages = 0;

export function reply(next: Reply, request: ModelRequest): Served {
  const { model, stream, thinking } = paramsOf(request) ?? {};
  const blocks: Block[] = [
    ...thinkingOf(next, thinking),
    ...(next.text === undefined ? [] : [{ type: "text", text: next.text, citations: null } as const]),
    ...(next.calls ?? []).map(
      ({ id, name, input }) => ({ type: "tool_use", id, name, input, caller: { type: "direct" } }) as const,
    ),
  ];
  const message = messageOf(blocks, stringOf(model));
  if (stream !== true) return { ...USUAL, json: message };
  const events = eventsOf(message, blocks).flatMap((event) => [
    `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,
    ...(event.type === "content_block_start" ? [PING] : []),
  ]);
  return { encodings: ["gzip"], headers: { ...USUAL.headers, ...STREAM_HEADERS }, events };
}

export function answerOther(request: ModelRequest): Served {
  if (request.method === "HEAD") return {};
  if (pathOf(request) !== COUNT_PATH) return errorOf({ status: 404, message: "No such endpoint." });
  return { ...USUAL, json: { input_tokens: request.body.length >> 2 } satisfies MessageTokensCount };
}

export function errorOf({ status, message, retryAfter }: Refusal): Served {
  const type = ERROR_TYPES[status] ?? (status < 500 ? "invalid_request_error" : "api_error");
  return {
    ...USUAL,
    ...(retryAfter && { headers: { ...USUAL.headers, "retry-after": String(retryAfter) } }),
    status,
    json: { type: "error", error: { type, message }, request_id: REQUEST_ID },
  };
}

function messageOf(content: Block[], model: string): Message {
  return {
    id: `msg_scripted_${++messages}`,
    type: "message",
    role: "assistant",
    model,
    content,
    container: null,
    diagnostics: null,
    stop_details: null,
    stop_reason: content.at(-1)?.type === "tool_use" ? "tool_use" : "end_turn",
    stop_sequence: null,
    // An agent shows these counts to the model and compacts by them, so they must not depend on what a subject did.
    usage: {
      input_tokens: 100,
      output_tokens: 10,
      cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: 0 },
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: 0,
      inference_geo: null,
      output_tokens_details: null,
      server_tool_use: null,
      service_tier: "standard",
      speed: null,
    },
  };
}

function eventsOf(message: Message, blocks: Block[]): RawMessageStreamEvent[] {
  const { container, stop_details, stop_reason, stop_sequence, usage } = message;
  return [
    {
      type: "message_start",
      message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
    },
    ...blocks.flatMap((block, index): RawMessageStreamEvent[] => {
      const [content_block, deltas] = inDeltas(block);
      return [
        { type: "content_block_start", index, content_block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta }) as const),
        { type: "content_block_stop", index },
      ];
    }),
    { type: "message_delta", delta: { container, stop_details, stop_reason, stop_sequence }, usage },
    { type: "message_stop" },
  ];
}

/** A block as it begins, and what fills it. */
function inDeltas(block: Block): [Block, RawContentBlockDelta[]] {
  switch (block.type) {
    case "text":
      return [{ ...block, text: "" }, fragmentsOf(block.text).map((text) => ({ type: "text_delta", text }))];
    case "tool_use":
      return [
        { ...block, input: {} },
        // A call without arguments has only the empty fragment.
        ["", ...fragmentsOf(JSON.stringify(block.input).replace(/^\{\}$/, ""))].map((partial_json) => ({
          type: "input_json_delta",
          partial_json,
        })),
      ];
    case "thinking":
      return [
        { ...block, thinking: "", signature: "" },
        [
          ...fragmentsOf(block.thinking).map((thinking) => ({ type: "thinking_delta", thinking }) as const),
          { type: "signature_delta", signature: block.signature },
        ],
      ];
  }
}
