import type {
  ContentBlock,
  Message,
  MessageTokensCount,
  RawContentBlockDelta,
  RawMessageStreamEvent,
} from "@anthropic-ai/sdk/resources/messages";
import type { ErrorResponse } from "@anthropic-ai/sdk/resources/shared";
import type { Reply } from "../../core/conversation.ts";
import { stringOf } from "../../support/json.ts";
import type { ModelRequest, Refusal } from "../protocol.ts";
import type { Served } from "../served.ts";
import { MESSAGES_PATH, paramsOf, pathOf } from "./parse.ts";

/** An agent joins messages that share an id. */
let messages = 0;

export function reply(next: Reply, request: ModelRequest): Served {
  const { model, stream } = paramsOf(request) ?? {};
  const message = messageFor(next, stringOf(model));
  if (stream !== true) return { json: message };
  const events = eventsOf(message).map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  return { events };
}

export function answerOther(request: ModelRequest): Served {
  const path = pathOf(request);
  if (request.method === "HEAD") return {};
  if (path === `${MESSAGES_PATH}/count_tokens`)
    return { json: { input_tokens: request.body.length >> 2 } satisfies MessageTokensCount };
  if (path === MESSAGES_PATH) return errorOf({ status: 400, message: "The body is not JSON." });
  return errorOf({ status: 404, message: "No such endpoint." });
}

export function errorOf({ status, message }: Refusal): Served {
  const type = status === 400 ? "invalid_request_error" : status === 404 ? "not_found_error" : "api_error";
  return {
    status,
    json: { type: "error", error: { type, message }, request_id: null } satisfies ErrorResponse,
  };
}

function blocksOf({ text, calls = [] }: Reply): ContentBlock[] {
  return [
    ...(text === undefined ? [] : [{ type: "text", text, citations: null } as const]),
    ...calls.map((call) => ({ type: "tool_use", ...call, caller: { type: "direct" } }) as const),
  ];
}

function messageFor(next: Reply, model: string): Message {
  return {
    id: `msg_scripted_${++messages}`,
    type: "message",
    role: "assistant",
    model,
    content: blocksOf(next),
    container: null,
    diagnostics: null,
    stop_details: null,
    stop_reason: next.calls?.length ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: {
      input_tokens: 100,
      output_tokens: 10,
      cache_creation: null,
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: 0,
      inference_geo: null,
      output_tokens_details: null,
      server_tool_use: null,
      service_tier: null,
      speed: null,
    },
  };
}

function eventsOf(message: Message): RawMessageStreamEvent[] {
  const { container, stop_details, stop_reason, stop_sequence, usage } = message;
  return [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    ...message.content.flatMap((block, index): RawMessageStreamEvent[] => {
      const [empty, delta]: [ContentBlock, RawContentBlockDelta] =
        block.type === "tool_use"
          ? [
              { ...block, input: {} },
              { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
            ]
          : [
              { type: "text", text: "", citations: null },
              { type: "text_delta", text: block.type === "text" ? block.text : "" },
            ];
      return [
        { type: "content_block_start", index, content_block: empty },
        { type: "content_block_delta", index, delta },
        { type: "content_block_stop", index },
      ];
    }),
    { type: "message_delta", delta: { container, stop_details, stop_reason, stop_sequence }, usage },
    { type: "message_stop" },
  ];
}
