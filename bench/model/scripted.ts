import type { ServerResponse } from "node:http";
import { isObject, type JsonObject, parseJson } from "../support/json.ts";
import { conversationOf } from "./conversation.ts";
import type { Reply, Responder, Script } from "./model.ts";

/** Speaks the Messages API, and says whatever the script decides. */
export function scriptedResponder(script: Script): Responder {
  let messages = 0;
  return async ({ method, url, body }, response, signal) => {
    const path = url.split("?")[0];
    if (method === "HEAD") return void response.end();
    if (path === "/v1/messages/count_tokens") return send(response, 200, { input_tokens: body.length >> 2 });
    if (path !== "/v1/messages") return sendError(response, 404, "not_found_error", "No such endpoint.");
    const request = parseJson(body.toString());
    if (!isObject(request)) return sendError(response, 400, "invalid_request_error", "The body is not JSON.");

    const reply = await script(conversationOf(request), signal);
    const message = {
      id: `msg_scripted_${++messages}`,
      type: "message",
      role: "assistant",
      model: request.model,
      content: ["text" in reply ? { type: "text", ...reply } : { type: "tool_use", ...reply }],
      stop_reason: "text" in reply ? "end_turn" : "tool_use",
      stop_sequence: null,
      usage: { input_tokens: 100, output_tokens: 10 },
    };
    if (request.stream !== true) return send(response, 200, message);
    const events = eventsOf(message, reply).map(
      (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`,
    );
    response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
  };
}

export function sendError(response: ServerResponse, status: number, type: string, message: string): void {
  send(response, status, { type: "error", error: { type, message } });
}

function send(response: ServerResponse, status: number, body: JsonObject): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function eventsOf(message: JsonObject, reply: Reply): JsonObject[] {
  const [block, delta] =
    "text" in reply
      ? [
          { type: "text", text: "" },
          { type: "text_delta", text: reply.text },
        ]
      : [
          { type: "tool_use", ...reply, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(reply.input) },
        ];
  return [
    { type: "message_start", message: { ...message, content: [], stop_reason: null } },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    {
      type: "message_delta",
      delta: { stop_reason: message.stop_reason, stop_sequence: null },
      usage: message.usage,
    },
    { type: "message_stop" },
  ];
}
