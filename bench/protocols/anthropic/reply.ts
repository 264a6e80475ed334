import type { ServerResponse } from "node:http";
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
import type { ModelRequest } from "../protocol.ts";
import { MESSAGES_PATH, paramsOf, pathOf } from "./parse.ts";

/** An agent joins messages that share an id. */
let messages = 0;

export function reply(next: Reply, request: ModelRequest, response: ServerResponse): void {
  const { model, stream } = paramsOf(request) ?? {};
  const message = messageFor(next, stringOf(model));
  if (stream !== true) {
    send(200, message, response);
    return;
  }
  const events = eventsOf(message, next).map(
    (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,
  );
  response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
}

export function answerOther(request: ModelRequest, response: ServerResponse): void {
  const path = pathOf(request);
  if (request.method === "HEAD") response.end();
  else if (path === `${MESSAGES_PATH}/count_tokens`)
    send(200, { input_tokens: request.body.length >> 2 }, response);
  else if (path === MESSAGES_PATH) fail(400, "The body is not JSON.", response);
  else fail(404, "No such endpoint.", response);
}

export function fail(status: number, message: string, response: ServerResponse): void {
  const type = status === 400 ? "invalid_request_error" : status === 404 ? "not_found_error" : "api_error";
  send(status, { type: "error", error: { type, message }, request_id: null }, response);
}

function send(
  status: number,
  body: Message | MessageTokensCount | ErrorResponse,
  response: ServerResponse,
): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function blockOf(next: Reply): ContentBlock {
  return "text" in next
    ? { type: "text", ...next, citations: null }
    : { type: "tool_use", ...next, caller: { type: "direct" } };
}

function messageFor(next: Reply, model: string): Message {
  return {
    id: `msg_scripted_${++messages}`,
    type: "message",
    role: "assistant",
    model,
    content: [blockOf(next)],
    container: null,
    diagnostics: null,
    stop_details: null,
    stop_reason: "text" in next ? "end_turn" : "tool_use",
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

function eventsOf(message: Message, next: Reply): RawMessageStreamEvent[] {
  const { container, stop_details, stop_reason, stop_sequence, usage } = message;
  const [empty, delta]: [Reply, RawContentBlockDelta] =
    "text" in next
      ? [{ text: "" }, { type: "text_delta", text: next.text }]
      : [
          { ...next, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(next.input) },
        ];
  return [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    { type: "content_block_start", index: 0, content_block: blockOf(empty) },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { container, stop_details, stop_reason, stop_sequence }, usage },
    { type: "message_stop" },
  ];
}
