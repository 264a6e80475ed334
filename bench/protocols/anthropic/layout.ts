import {
  isObject,
  type JsonObject,
  objectOf,
  objectsIn,
  omitting,
  stringOf,
  textIn,
} from "../../support/json.ts";
import { type Block, headersOf, type Layout, MODEL, toolBlock, underType } from "../layout.ts";
import type { ModelRequest } from "../protocol.ts";
import { paramsOf } from "./parse.ts";

const DEFAULTS = {
  "tool_choice.type": "auto",
  "tool_choice.disable_parallel_tool_use": false,
  service_tier: "auto",
  temperature: 1,
};

export function layoutOf(request: ModelRequest): Layout {
  const { tools, system, messages, ...rest } = paramsOf(request) ?? {};
  return {
    settings: omitting(rest, ["stream", "metadata", "diagnostics"]),
    defaults: DEFAULTS,
    headers: headersOf(request.headers, /^anthropic-(beta|version)$/),
    blocks: [
      ...objectsIn(tools).map(({ name, cache_control: cache, ...tool }) => ({
        ...toolBlock(name, omitting(tool, ["description", "input_schema"])),
        verbatim: JSON.stringify(tool.input_schema),
        mark: markOf(cache),
      })),
      ...contentOf(system).map(
        ({ text, cache_control: cache }): Block => ({
          part: "system",
          // The API takes this line for a header.
          text: stringOf(text).replace(/^x-anthropic-billing-header:.*/, ""),
          mark: markOf(cache),
        }),
      ),
      ...objectsIn(messages).flatMap(({ role, content, ...fields }) =>
        contentOf(content)
          .flatMap(blocksOf)
          .map((block) => ({
            ...block,
            role: role === "assistant" ? MODEL : stringOf(role),
            fields: { ...fields, ...block.fields },
          })),
      ),
    ],
  };
}

function contentOf(content: unknown): JsonObject[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : objectsIn(content);
}

/** Five minutes are the default. */
function markOf(cache: unknown): JsonObject | undefined {
  return isObject(cache) ? { cache_control: { ttl: "5m", ...cache } } : undefined;
}

function blocksOf({ cache_control: cache, ...block }: JsonObject): Block[] {
  const mark = markOf(cache);
  switch (block.type) {
    case "text":
      return [{ part: "text", text: stringOf(block.text), mark }];
    case "thinking":
    case "redacted_thinking": {
      const { thinking, ...rest } = block;
      return [{ part: "thought", text: stringOf(thinking), fields: underType(rest) }];
    }
    case "tool_use": {
      const fields = underType(omitting(block, ["id", "input", "caller"]));
      const [text, verbatim] = [textIn(block.input), Object.keys(objectOf(block.input)).join()];
      return [{ part: "call", id: stringOf(block.id), text, verbatim, fields, mark }];
    }
    case "tool_result": {
      const inner = contentOf(block.content);
      const text = inner.map((each) => stringOf(each.text)).join("");
      const fields = omitting(block, ["type", "tool_use_id", "content"]);
      const innerMark = markOf(inner.findLast((each) => each.cache_control)?.cache_control);
      return [
        { part: "result", id: stringOf(block.tool_use_id), text, fields, mark: mark ?? innerMark },
        ...inner
          .filter(({ type }) => type !== "text")
          .map((each) => attachment(omitting(each, ["cache_control"]))),
      ];
    }
    default:
      return [{ ...attachment(block), ...(!block.source && { part: "other" }), mark }];
  }
}

function attachment(block: JsonObject): Block {
  return { part: "attachment", text: "", fields: underType(block) };
}
