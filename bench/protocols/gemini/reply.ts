import type { Reply } from "../../core/conversation.ts";
import { dig, isObject, parseJson, stringOf } from "../../support/json.ts";
import type { ModelRequest, Refusal } from "../protocol.ts";
import type { Served } from "../served.ts";
import { answerSchemaOf, asksForReply, endpointOf, paramsOf } from "./parse.ts";

const STATUSES: Record<number, string> = { 400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 502: "UNAVAILABLE" };

export function reply({ text, calls = [] }: Reply, request: ModelRequest): Served {
  const { model, method } = endpointOf(request);
  const parts = [
    ...(text === undefined ? [] : [{ text: asAsked(text, answerSchemaOf(paramsOf(request))) }]),
    ...calls.map(({ id, name, input }) => ({ functionCall: { id, name, args: input } })),
  ];
  const answer = {
    candidates: [{ content: { role: "model", parts }, finishReason: "STOP", index: 0 }],
    usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 },
    modelVersion: model,
  };
  if (method === "generateContent") return { json: answer };
  if (!/[?&]alt=sse\b/.test(request.url)) return { json: [answer] };
  return { events: [`data: ${JSON.stringify(answer)}\r\n\r\n`] };
}

export function answerOther(request: ModelRequest): Served {
  if (request.method === "HEAD") return {};
  if (endpointOf(request).method === "countTokens")
    return { json: { totalTokens: request.body.length >> 2 } };
  if (asksForReply(request)) return errorOf({ status: 400, message: "The body is not JSON." });
  return errorOf({ status: 404, message: "No such endpoint." });
}

export function errorOf({ status: code, message }: Refusal): Served {
  return { status: code, json: { error: { code, message, status: STATUSES[code] ?? "INTERNAL" } } };
}

/** The API holds an answer to its schema. A client that gets prose instead, as a model router would, asks again and again. */
function asAsked(text: string, schema: unknown): string {
  return schema && !isObject(parseJson(text)) ? JSON.stringify(smallestValue(schema, text)) : text;
}

/** The least that a schema allows, with `text` in each string that is free. */
function smallestValue(schema: unknown, text: string): unknown {
  const listed = (field: string) => [dig(schema, field) ?? []].flat();
  if (listed("enum").length > 0) return listed("enum")[0];
  switch (stringOf(dig(schema, "type")).toLowerCase()) {
    case "object":
      return Object.fromEntries(
        listed("required").map((name) => [
          name,
          smallestValue(dig(schema, "properties", stringOf(name)), text),
        ]),
      );
    case "array":
      return [];
    case "boolean":
      return false;
    case "integer":
    case "number":
      return dig(schema, "minimum") ?? 1;
    default:
      return text;
  }
}
