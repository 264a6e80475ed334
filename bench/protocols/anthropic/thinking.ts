import type { ThinkingBlock } from "@anthropic-ai/sdk/resources/messages";
import type { Reply } from "../../core/conversation.ts";
import { dig, type JsonObject, stringOf } from "../../support/json.ts";
import type { Known, Refusal } from "../protocol.ts";
import { invalid } from "../refusals.ts";
import { signatureOf } from "../signature.ts";

/** How the vendor's signatures begin: the head of a protobuf message. */
const SIGNATURE_START = "EtQBCkYICxgCKkAx";
const SPOILT = "is a thinking block whose";

/** A reply's reasoning, and the note on its progress that newer models write before a call. */
function signedBlocksOf({ thought, calls }: Reply): ThinkingBlock[] {
  const [call] = calls ?? [];
  if (!thought) return [];
  return (call ? ["reasoning", "progress"] : ["reasoning"]).map((kind) => ({
    type: "thinking",
    thinking: thought,
    signature: SIGNATURE_START + signatureOf(`${kind} ${call?.id} ${thought}`),
  }));
}

function thinks(setting: unknown): boolean {
  return ["enabled", "adaptive"].includes(stringOf(dig(setting, "type")));
}

function displayOf(setting: unknown): unknown {
  return dig(setting, "display") ?? "summarized";
}

/** The blocks with which a reply begins, under the request's `thinking`. One whose text is withheld is still signed. */
export function thinkingOf(reply: Reply, setting: unknown): ThinkingBlock[] {
  const [reasoning, ...progress] = thinks(setting) ? signedBlocksOf(reply) : [];
  const display = displayOf(setting);
  if (!reasoning) return [];
  if (display === "summarized") return [reasoning];
  return [{ ...reasoning, thinking: "" }, ...(display === "updates" ? progress : [])];
}

/** A block of a request, and where it stands. */
export interface Placed {
  place: string;
  block: JsonObject;
}

/**
 * Refuses thinking that is not as it was given. It may be left out of any of the assistant's `turns` but the last, and
 * of that one too unless it has calls.
 */
export function thinkingFault(
  turns: Placed[][],
  setting: unknown,
  { replies, refusals = [] }: Known,
): Refusal | undefined {
  const isShown = displayOf(setting) === "summarized";
  const given = new Map(
    replies.flatMap((reply) =>
      signedBlocksOf(reply).map(
        ({ signature, thinking }, at) => [signature, { thinking, isReasoning: at === 0 }] as const,
      ),
    ),
  );
  for (const { place, block } of turns.flat()) {
    if (block.type !== "thinking") continue;
    const own = given.get(stringOf(block.signature));
    if (!own) return invalid(`${place} ${SPOILT} signature is not valid.`);
    // The API ignores the text of a block that it gave without one.
    const wasWithheld = own.isReasoning && (!isShown || block.thinking === "");
    if (!wasWithheld && block.thinking !== own.thinking)
      return invalid(`${place} ${SPOILT} text was altered.`);
  }
  // An agent recovers from those refusals by leaving its thinking out.
  if (refusals.some(({ message }) => message.includes(SPOILT))) return undefined;
  const last = turns.at(-1) ?? [];
  for (const [at, { place, block }] of last.entries()) {
    const reply = block.type === "tool_use" && replies.findLast(({ calls }) => calls?.[0]?.id === block.id);
    const [reasoning] = reply ? thinkingOf(reply, setting) : [];
    if (reasoning && !last.slice(0, at).some((each) => each.block.signature === reasoning.signature))
      return invalid(`${place} is a call without the thinking block that came before it.`);
  }
  return undefined;
}
