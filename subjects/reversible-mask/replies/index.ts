import { isObject, objectsIn, parsed } from "../../_shared/json.ts";
import type { ApiName } from "../../_shared/requests/index.ts";
import { anthropic } from "./anthropic.ts";
import { gemini } from "./gemini.ts";
import type { Replies, Rewrite } from "./replies.ts";
import { responses } from "./responses.ts";

const REPLIES: Record<ApiName, Replies> = { anthropic, responses, gemini };

/** A whole reply, with other arguments in its calls. */
export function rewriteReply(api: ApiName, body: string, rewrite: Rewrite): string {
  const reply: unknown = JSON.parse(body);
  // Gemini gives a stream as one list, unless it is asked for events.
  for (const each of objectsIn(reply)) REPLIES[api].whole(each, rewrite);
  return JSON.stringify(reply);
}

/** The same for a stream of server-sent events. */
export async function* rewriteStream(
  api: ApiName,
  chunks: AsyncIterable<string>,
  rewrite: Rewrite,
): AsyncGenerator<string> {
  const eventsFor = REPLIES[api].stream(rewrite);
  let rest = "";
  for await (const chunk of chunks) {
    const texts = (rest + chunk).split(/\r?\n\r?\n/);
    rest = texts.pop() ?? "";
    for (const text of texts) {
      // JSON may hold a raw U+2028, at which a pattern's "." and "^" see a line's end.
      const lines = text.split(/\r?\n/).filter((line) => line.startsWith("data:"));
      const event = parsed(lines.map((line) => line.slice("data:".length)).join("\n"));
      if (!isObject(event)) yield `${text}\n\n`;
      else
        for (const each of eventsFor(event))
          yield `${each.type ? `event: ${each.type}\n` : ""}data: ${JSON.stringify(each)}\n\n`;
    }
  }
  yield rest;
}
