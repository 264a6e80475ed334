import type { Reply, ToolCall } from "../../core/conversation.ts";
import { dig, type JsonObject, stringOf } from "../../support/json.ts";
import { fragmentsOf } from "../fragments.ts";
import type { ModelRequest, Refusal } from "../protocol.ts";
import type { Served } from "../served.ts";
import { asksForResponse, bodyOf, toolsOf } from "./parse.ts";
import { encrypted, ID_PREFIXES, stemOf } from "./reasoning.ts";

const USAGE = {
  input_tokens: 100,
  input_tokens_details: { cached_tokens: 0 },
  output_tokens: 10,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: 110,
};

type Filling = [type: string, fields: JsonObject][];

/** An item of the output as it begins, what it has gained at its end, and the events that fill it in between. */
interface Output {
  empty: JsonObject & { type: string };
  gained: JsonObject;
  filling: Filling;
}

let responses = 0;

/** A call of a custom tool, which takes free text, has that text in `input.input`. */
export function reply({ thought, text, calls = [] }: Reply, request: ModelRequest): Served {
  const body = bodyOf(request) ?? {};
  const reasons = thought !== undefined && dig(body, "reasoning", "effort") !== "none";
  const stem = stemOf(++responses, reasons);
  const outputs = [
    ...(reasons ? [reasoningOf(thought, body)] : []),
    ...(text === undefined ? [] : [messageOf(text, calls.length > 0 ? "commentary" : "final_answer")]),
    ...calls.map((call) => callOf(call, body)),
  ].map(({ empty, gained, filling }, at) => {
    const id = `${ID_PREFIXES[empty.type]}_${stem}_${at}`;
    return { added: { id, ...empty }, done: { id, ...empty, ...gained }, filling };
  });
  const begun = {
    id: `resp_${stem}`,
    object: "response",
    created_at: Math.floor(Date.now() / 1000),
    status: "in_progress",
    error: null,
    incomplete_details: null,
    model: stringOf(body.model),
    output: [],
    usage: null,
  };
  const completed = { ...begun, status: "completed", output: outputs.map(({ done }) => done), usage: USAGE };
  if (body.stream !== true) return { json: completed };
  const events: Filling = [
    ["response.created", { response: begun }],
    ["response.in_progress", { response: begun }],
    ["keepalive", {}],
    ...outputs.flatMap(
      ({ added, done, filling }, output_index): Filling => [
        ["response.output_item.added", { output_index, item: added }],
        ...filling.map(([type, fields]): Filling[number] => [
          `response.${type}`,
          { output_index, item_id: added.id, ...fields },
        ]),
        ["response.output_item.done", { output_index, item: done }],
      ],
    ),
    ["response.completed", { response: completed }],
  ];
  return {
    events: events.map(
      ([type, fields], sequence_number) =>
        `event: ${type}\ndata: ${JSON.stringify({ type, ...fields, sequence_number })}\n\n`,
    ),
  };
}

export function answerOther(request: ModelRequest): Served {
  if (request.method === "HEAD") return {};
  // A proxy has passed a WebSocket on as a plain request. This status makes a client fall back at once.
  if (asksForResponse(request)) return errorOf({ status: 426, message: "Use POST." });
  return errorOf({ status: 404, message: "No such endpoint." });
}

export function errorOf({ status, message }: Refusal): Served {
  const type = status < 500 ? "invalid_request_error" : "server_error";
  return { status, json: { error: { message, type, param: null, code: null } } };
}

/** The model shows a summary of its reasoning only if it is asked for one. */
function reasoningOf(text: string, body: JsonObject): Output {
  const part = { type: "summary_text", text };
  const isShown = /^(auto|concise|detailed)$/.test(stringOf(dig(body, "reasoning", "summary")));
  return {
    empty: { type: "reasoning", summary: [] },
    gained: { summary: isShown ? [part] : [], encrypted_content: encrypted(text) },
    filling: isShown
      ? partOf("reasoning_summary_part", "reasoning_summary_text", part, { summary_index: 0 })
      : [],
  };
}

function messageOf(text: string, phase: string): Output {
  const part = { type: "output_text", annotations: [], logprobs: [], text };
  return {
    empty: { type: "message", status: "in_progress", role: "assistant", phase, content: [] },
    gained: { status: "completed", content: [part] },
    filling: partOf("content_part", "output_text", part, { content_index: 0 }, { logprobs: [] }),
  };
}

function callOf({ id, name, input }: ToolCall & { id: string }, body: JsonObject): Output {
  const [type, field, text] =
    toolsOf(body).get(name)?.type === "custom"
      ? ["custom_tool_call", "input", stringOf(input.input)]
      : ["function_call", "arguments", JSON.stringify(input)];
  const [, namespace, tool] = /^(?:(.+)\.)?(.*)$/.exec(name) ?? [];
  return {
    empty: { type, status: "in_progress", call_id: id, namespace, name: tool, [field]: "" },
    gained: { status: "completed", [field]: text },
    filling: deltasOf(`${type}_${field}`, field, text),
  };
}

function partOf(
  kind: string,
  textKind: string,
  part: { text: string },
  place: JsonObject,
  besideText: JsonObject = {},
): Filling {
  return [
    [`${kind}.added`, { ...place, part: { ...part, text: "" } }],
    ...deltasOf(textKind, "text", part.text, { ...place, ...besideText }),
    [`${kind}.done`, { ...place, part }],
  ];
}

function deltasOf(kind: string, field: string, text: string, beside: JsonObject = {}): Filling {
  return [
    ...fragmentsOf(text).map((delta): Filling[number] => [`${kind}.delta`, { ...beside, delta }]),
    [`${kind}.done`, { ...beside, [field]: text }],
  ];
}
