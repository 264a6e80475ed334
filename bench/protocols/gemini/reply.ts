import type { ServerResponse } from "node:http";
import type { Reply } from "../../core/conversation.ts";
import { dig, isObject, type JsonObject, parseJson, stringOf } from "../../support/json.ts";
import type { ModelRequest } from "../protocol.ts";
import { answerSchemaOf, asksForReply, endpointOf, paramsOf } from "./parse.ts";

const STATUSES: Record<number, string> = { 400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 502: "UNAVAILABLE" };

export function reply(next: Reply, request: ModelRequest, response: ServerResponse): void {
  const { model, method } = endpointOf(request);
  const part =
    "text" in next
      ? { text: asAsked(next.text, answerSchemaOf(paramsOf(request))) }
      : { functionCall: { id: next.id, name: next.name, args: next.input } };
  const answer = {
    candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP", index: 0 }],
    usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 },
    modelVersion: model,
  };
  if (method === "generateContent") send(200, answer, response);
  else if (!/[?&]alt=sse\b/.test(request.url)) send(200, [answer], response);
  else
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(`data: ${JSON.stringify(answer)}\r\n\r\n`);
}

export function answerOther(request: ModelRequest, response: ServerResponse): void {
  if (request.method === "HEAD") response.end();
  else if (endpointOf(request).method === "countTokens")
    send(200, { totalTokens: request.body.length >> 2 }, response);
  else if (asksForReply(request)) fail(400, "The body is not JSON.", response);
  else fail(404, "No such endpoint.", response);
}

export function fail(code: number, message: string, response: ServerResponse): void {
  send(code, { error: { code, message, status: STATUSES[code] ?? "INTERNAL" } }, response);
}

function send(status: number, body: JsonObject | JsonObject[], response: ServerResponse): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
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
