import type { Reply } from "../../core/conversation.ts";
import { type JsonObject, stringOf } from "../../support/json.ts";
import type { Refusal } from "../protocol.ts";
import { invalid } from "../refusals.ts";
import { signatureOf } from "../signature.ts";

/** How the id of each kind of item that the model writes begins. */
export const ID_PREFIXES: Record<string, string> = {
  reasoning: "rs",
  message: "msg",
  function_call: "fc",
  custom_tool_call: "ctc",
};

/** The part that the ids of one response share. As with the real API, it tells whether they came with reasoning. */
export function stemOf(response: number, reasons: boolean): string {
  return `${reasons ? "reasoned" : "scripted"}_${response}`;
}

/** The real thing is a Fernet token, which begins like this. */
export function encrypted(thought: string): string {
  return `gAAAAAB${signatureOf(thought, "base64url")}`;
}

/** Reasoning must come back as it was given. It may be left out only if the items that followed it lose their ids. */
export function reasoningFault(
  items: JsonObject[],
  store: unknown,
  replies: readonly Reply[],
): Refusal | undefined {
  const given = new Set([...new Set(replies.flatMap(({ thought }) => thought ?? []))].map(encrypted));
  const turnStart = items.findLastIndex(({ role }) => role === "user");
  let hasReasoned = false;
  for (const [at, { type, id, role, encrypted_content: content, output }] of items.entries()) {
    const isReasoned = /^\w+_reasoned_\d+_\d+$/.test(stringOf(id));
    const isReference = type === "item_reference" || (type === "reasoning" && id && !content);
    if (isReference && store === false)
      return { status: 404, message: `input[${at}] has an id without its content, and no item is stored.` };
    if (type === "reasoning" && content && !given.has(stringOf(content)))
      return invalid(`The encrypted reasoning in input[${at}] was altered.`);
    if (type === "reasoning" && content && id && !isReasoned)
      return invalid(`The encrypted reasoning in input[${at}] was given under another id.`);
    if (type === "reasoning" || isReference) hasReasoned = true;
    else if (isReasoned && !hasReasoned && at > turnStart)
      return invalid(`input[${at}] lacks the reasoning item that came before it.`);
    else if (output !== undefined || role === "user") hasReasoned = false;
  }
  return undefined;
}
