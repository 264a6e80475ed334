/** A tool call of the model, as Anthropic's API has it. */
export interface Call {
  id: string;
  name: string;
  input: unknown;
}

interface StreamEvent {
  type?: string;
  index?: number;
  content_block?: Call & { type: string };
  delta?: { partial_json?: string };
}

type Rewrite = (call: Call) => unknown;

/** A whole reply, with other arguments in its calls. */
export function rewriteReply(body: string, rewrite: Rewrite): string {
  const reply: { content?: (Call & { type: string })[] } = JSON.parse(body);
  for (const block of reply.content ?? []) if (block.type === "tool_use") block.input = rewrite(block);
  return JSON.stringify(reply);
}

/** The same for a stream. A call's arguments come in pieces, so they are held back until they are whole. */
export async function* rewriteStream(
  chunks: AsyncIterable<string>,
  rewrite: Rewrite,
): AsyncGenerator<string> {
  const calls = new Map<number | undefined, { call: Call; json: string }>();
  let rest = "";
  for await (const chunk of chunks) {
    const events = (rest + chunk).split(/\r?\n\r?\n/);
    rest = events.pop() ?? "";
    for (const text of events) {
      const {
        type,
        index,
        content_block: block,
        delta,
      }: StreamEvent = JSON.parse(/^data: ?(\{.*)/m.exec(text)?.[1] ?? "{}");
      if (block?.type === "tool_use") calls.set(index, { call: block, json: "" });
      const held = calls.get(index);
      if (held && delta?.partial_json !== undefined) {
        held.json += delta.partial_json;
        continue;
      }
      if (held?.json && type === "content_block_stop") {
        const whole = { type: "input_json_delta", partial_json: rewritten(held.call, held.json, rewrite) };
        yield `event: content_block_delta\ndata: ${JSON.stringify({ type: "content_block_delta", index, delta: whole })}\n\n`;
      }
      yield `${text}\n\n`;
    }
  }
  yield rest;
}

function rewritten(call: Call, json: string, rewrite: Rewrite): string {
  try {
    return JSON.stringify(rewrite({ ...call, input: JSON.parse(json) }));
  } catch {
    // Arguments that were cut off are the agent's to deal with.
    return json;
  }
}
