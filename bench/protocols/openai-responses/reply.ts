import type { Reply, ToolCall } from "../../core/conversation.ts";
import { type JsonObject, stringOf } from "../../support/json.ts";
import type { ModelRequest, Refusal } from "../protocol.ts";
import type { Served } from "../served.ts";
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
export function reply({ text, calls = [] }: Reply, request: ModelRequest): Served {
  const body = bodyOf(request) ?? {};
  const number = ++responses;
  const outputs = [
    ...(text === undefined ? [] : [messageOf(text, number)]),
    ...calls.map((call, at) => callOf(call, `${number}_${at}`, body)),
  ];
  const items = outputs.map(({ empty, whole }) => ({ ...empty, ...whole, status: "completed" }));
  const begun = {
    id: `resp_scripted_${number}`,
    object: "response",
    created_at: Math.floor(Date.now() / 1000),
    model: stringOf(body.model),
    status: "in_progress",
    output: [],
  };
  const completed = { ...begun, status: "completed", output: items, usage: USAGE };
  if (body.stream !== true) return { json: completed };
  const events: JsonObject[] = [
    { type: "created", response: begun },
    ...outputs.flatMap(({ empty, filling }, output_index) => [
      { type: "output_item.added", output_index, item: { ...empty, status: "in_progress" } },
      ...filling.map(([type, fields]) => ({ type, output_index, item_id: empty.id, ...fields })),
      { type: "output_item.done", output_index, item: items[output_index] },
    ]),
    { type: "completed", response: completed },
  ];
  return {
    events: events.map((event, sequence_number) => {
      const type = `response.${event.type}`;
      return `event: ${type}\ndata: ${JSON.stringify({ ...event, type, sequence_number })}\n\n`;
    }),
  };
}

export function answerOther(request: ModelRequest): Served {
  if (request.method === "HEAD") return {};
  if (!asksForResponse(request)) return errorOf({ status: 404, message: "No such endpoint." });
  // A proxy has passed a WebSocket on as a plain request. This status makes a client fall back at once.
  if (request.method === "GET") return errorOf({ status: 426, message: "Use POST." });
  return errorOf({ status: 400, message: "The body is not JSON." });
}

export function errorOf({ status, message }: Refusal): Served {
  const type = status < 500 ? "invalid_request_error" : "server_error";
  return { status, json: { error: { message, type, param: null, code: null } } };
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

function callOf({ id, name, input }: ToolCall & { id: string }, number: string, body: JsonObject): Output {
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
