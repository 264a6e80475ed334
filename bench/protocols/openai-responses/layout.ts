import { type JsonObject, objectsIn, omitting, parseJson, stringOf, textIn } from "../../support/json.ts";
import { type Block, headersOf, type Layout, MODEL, toolBlock, underType } from "../layout.ts";
import type { ModelRequest } from "../protocol.ts";
import { bodyOf, itemsOf, textOf, toolsOf } from "./parse.ts";

const IDLE = ["stream", "stream_options", "metadata", "client_metadata", "user", "safety_identifier"];
const DEFAULTS = {
  tool_choice: "auto",
  parallel_tool_calls: true,
  store: true,
  service_tier: "auto",
  temperature: 1,
  truncation: "disabled",
  "text.format.type": "text",
  "text.verbosity": "medium",
};

export function layoutOf(request: ModelRequest): Layout {
  const body = bodyOf(request) ?? {};
  return {
    settings: omitting(body, [...IDLE, "instructions", "tools", "input"]),
    defaults: DEFAULTS,
    headers: headersOf(request.headers, /^(openai-beta|x-codex-beta-features|x-openai-internal-.*-lite)$/),
    blocks: [
      { part: "key", text: stringOf(body.prompt_cache_key) },
      ...[...toolsOf(body)].map(([name, { strict }]) => toolBlock(name, { strict })),
      { part: "system", text: stringOf(body.instructions) },
      ...itemsOf(body).flatMap((item) => blocksOf(omitting(item, ["id", "status"]))),
    ],
  };
}

function blocksOf(item: JsonObject): Block[] {
  const { type = "message", role, content, summary, output, call_id: callId, ...rest } = item;
  const id = stringOf(callId);
  if (type === "additional_tools") return [];
  if (type === "reasoning")
    return [{ part: "thought", role: MODEL, text: textOf(summary), fields: underType({ type, ...rest }) }];
  if (output !== undefined)
    return [{ part: "result", role: "user", id, text: textOf(output) }, ...attachmentsIn(output)];
  if (/_call$/.test(stringOf(type))) {
    const { arguments: json, input, ...fields } = rest;
    const text = textIn(parseJson(stringOf(json)) ?? json ?? input);
    return [{ part: "call", role: MODEL, id, text, fields: underType({ type, ...fields }) }];
  }
  if (type !== "message") return [{ part: "other", text: textOf(content), fields: { type } }];
  const texts =
    typeof content === "string" ? [content] : objectsIn(content).map(({ text }) => stringOf(text));
  const own = { role: role === "assistant" ? MODEL : stringOf(role), fields: { phase: rest.phase } };
  return [...texts.map((text): Block => ({ part: "text", text, ...own })), ...attachmentsIn(content)];
}

function attachmentsIn(content: unknown): Block[] {
  return objectsIn(content)
    .filter(({ type }) => /^input_(image|file|audio)$/.test(stringOf(type)))
    .map((part) => ({ part: "attachment", role: "user", text: "", fields: underType(part) }));
}
