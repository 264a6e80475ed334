import { dig, type JsonObject, objectOf, objectsIn, omitting, stringOf, textIn } from "../../support/json.ts";
import { type Block, type Layout, toolBlock } from "../layout.ts";
import type { ModelRequest } from "../protocol.ts";
import { endpointOf, paramsOf } from "./parse.ts";

const DEFAULTS = {
  "toolConfig.functionCallingConfig.mode": "AUTO",
  "generationConfig.candidateCount": 1,
  "generationConfig.temperature": 1,
  "generationConfig.thinkingConfig.includeThoughts": false,
};

export function layoutOf(request: ModelRequest): Layout {
  const { tools, systemInstruction, contents, ...rest } = objectOf(paramsOf(request));
  const partsOf = (content: unknown) => objectsIn(dig(content, "parts"));
  return {
    settings: { ...omitting(rest, ["labels"]), model: endpointOf(request).model },
    defaults: DEFAULTS,
    headers: {},
    blocks: [
      ...objectsIn(tools)
        .flatMap((tool) => objectsIn(tool.functionDeclarations))
        .map(({ name }) => toolBlock(name)),
      ...partsOf(systemInstruction).map(({ text }): Block => ({ part: "system", text: stringOf(text) })),
      ...objectsIn(contents).flatMap((content) =>
        partsOf(content)
          .flatMap(blocksOf)
          .map((block) => ({ ...block, role: stringOf(content.role) || "user" })),
      ),
    ],
  };
}

function blocksOf({ text, thought, functionCall, functionResponse, ...fields }: JsonObject): Block[] {
  const { id, name, args, response, parts } = objectOf(functionCall ?? functionResponse);
  if (functionCall)
    return [
      { part: "call", id: stringOf(id), text: textIn(args), fields: { ...fields, functionCall: { name } } },
    ];
  if (functionResponse) {
    const own = { functionResponse: { name, response: { error: dig(response, "error") !== undefined } } };
    return [
      { part: "result", id: stringOf(id), text: textIn(response), fields: own },
      ...objectsIn(parts).flatMap(blocksOf),
    ];
  }
  if (typeof text === "string") return [{ part: thought ? "thought" : "text", text, fields }];
  return [{ part: fields.inlineData || fields.fileData ? "attachment" : "other", text: "", fields }];
}
