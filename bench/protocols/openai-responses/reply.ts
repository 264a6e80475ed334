import type { ServerResponse } from "node:http";
import type { Reply } from "../../core/conversation.ts";
import { type JsonObject, stringOf } from "../../support/json.ts";
import type { ModelRequest } from "../protocol.ts";
import { asksForResponse, bodyOf, toolsOf } from "./parse.ts";

const USAGE = {
  input_tokens: 100,
  input_tokens_details: { cached_tokens: 0 },
  output_tokens: 10,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: 110,
};

/** An item of the output as it begins and as it ends, and the events that fill it in between. */
interface Output {
  empty: JsonObject;
  whole: JsonObject;
  filling: [type: string, fields: JsonObject][];
}

let responses = 0;

/** A call of a custom tool, which takes free text, has that text in `input.input`. */
export function reply(next: Reply, request: ModelRequest, response: ServerResponse): void {
  const body = bodyOf(request) ?? {};
  const number = ++responses;
  const { empty, whole, filling } =
    "text" in next ? messageOf(next.text, number) : callOf(next, number, body);
  const item = { ...empty, ...whole, status: "completed" };
  const begun = {
    id: `resp_scripted_${number}`,
    object: "response",
    created_at: Math.floor(Date.now() / 1000),
    model: stringOf(body.model),
    status: "in_progress",
    output: [],
  };
  const completed = { ...begun, status: "completed", output: [item], usage: USAGE };
  if (body.stream !== true) {
    sendJson(response, 200, completed);
    return;
  }
  const events: JsonObject[] = [
    { type: "created", response: begun },
    { type: "output_item.added", output_index: 0, item: { ...empty, status: "in_progress" } },
    ...filling.map(([type, fields]) => ({ type, output_index: 0, item_id: empty.id, ...fields })),
    { type: "output_item.done", output_index: 0, item },
    { type: "completed", response: completed },
  ];
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const [sequence_number, event] of events.entries()) {
    const type = `response.${event.type}`;
    response.write(`event: ${type}\ndata: ${JSON.stringify({ ...event, type, sequence_number })}\n\n`);
  }
  response.end();
}

export function answerOther(request: ModelRequest, response: ServerResponse): void {
  if (request.method === "HEAD") response.end();
  else if (!asksForResponse(request)) fail(404, "No such endpoint.", response);
  // A proxy has passed a WebSocket on as a plain request. This status makes a client fall back at once.
  else if (request.method === "GET") fail(426, "Use POST.", response);
  else fail(400, "The body is not JSON.", response);
}

export function fail(status: number, message: string, response: ServerResponse): void {
  const type = status < 500 ? "invalid_request_error" : "server_error";
  sendJson(response, status, { error: { message, type, param: null, code: null } });
}

function sendJson(response: ServerResponse, status: number, body: JsonObject): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function messageOf(text: string, number: number): Output {
  const part = { type: "output_text", text, annotations: [] };
  return {
    empty: { type: "message", id: `msg_scripted_${number}`, role: "assistant", content: [] },
    whole: { content: [part] },
    filling: [
      ["content_part.added", { content_index: 0, part: { ...part, text: "" } }],
      ["output_text.delta", { content_index: 0, delta: text }],
      ["output_text.done", { content_index: 0, text }],
      ["content_part.done", { content_index: 0, part }],
    ],
  };
}

function callOf(
  { id, name, input }: Exclude<Reply, { text: string }>,
  number: number,
  body: JsonObject,
): Output {
  const [type, prefix, field, text] =
    toolsOf(body).get(name)?.type === "custom"
      ? ["custom_tool_call", "ctc", "input", stringOf(input.input)]
      : ["function_call", "fc", "arguments", JSON.stringify(input)];
  const [, namespace, tool] = /^(?:(.+)\.)?(.*)$/.exec(name) ?? [];
  return {
    empty: { type, id: `${prefix}_scripted_${number}`, call_id: id, namespace, name: tool, [field]: "" },
    whole: { [field]: text },
    filling: [
      [`${type}_${field}.delta`, { delta: text }],
      [`${type}_${field}.done`, { [field]: text }],
    ],
  };
}
