import { isObject, type JsonObject } from "../support/json.ts";
import type { Conversation } from "./model.ts";

/** Reads a Messages API request. Whatever is not as expected counts as absent. */
export function conversationOf(request: JsonObject): Conversation {
  const messages = objectsIn(request.messages);
  const results: Conversation["results"] = new Map();
  for (const block of messages.flatMap((message) => objectsIn(message.content))) {
    if (block.type !== "tool_result" || typeof block.tool_use_id !== "string") continue;
    results.set(block.tool_use_id, { text: textOf(block.content), isError: block.is_error === true });
  }
  const lastAnswer = messages.findLastIndex((message) => message.role === "assistant");
  return {
    tools: objectsIn(request.tools).flatMap((tool) => (typeof tool.name === "string" ? [tool.name] : [])),
    opening: textOf(messages.find((message) => message.role === "user")?.content),
    latest: messages
      .slice(lastAnswer + 1)
      .map((message) => textOf(message.content))
      .join("\n"),
    results,
  };
}

/** The text of a message's content, which is a string or a list of blocks. */
export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  const own = (block: JsonObject) => (typeof block.text === "string" ? block.text : "");
  const inner = ({ content }: JsonObject) =>
    typeof content === "string" ? content : objectsIn(content).map(own).join("\n");
  return objectsIn(content)
    .map((block) => own(block) || inner(block))
    .join("\n");
}

export function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}
