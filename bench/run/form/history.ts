import type { Breach } from "../../core/form.ts";
import { type Block, MODEL } from "../../protocols/layout.ts";
import { likeness } from "../../support/excerpt.ts";
import { textIn } from "../../support/json.ts";

/**
 * The blocks that a request adds to the one before it, and each kind of way in which it fails to repeat that one.
 * Anything may be added to an earlier block.
 */
export function sequelOf(
  before: Block[],
  now: Block[],
  heldSecret: (block: Block) => boolean,
): { added: Block[]; breaches: Breach[] } {
  const passing = noteAtEnd(before, now);
  const breaches: Breach[] = [];
  let next = 0;
  for (const block of before) {
    if (block === passing || (block.text === "" && !block.id && !textIn(block.fields))) continue;
    const repeats = (other: Block | undefined) =>
      isSame(block, other) &&
      other.verbatim === block.verbatim &&
      (other.text === block.text || other.text.includes(block.text)) &&
      textIn(other.fields).includes(textIn(block.fields));
    // Texts recur from one reply to the next, so the search ends at a call.
    let at = next;
    while (now[at] && now[at]?.part !== "call" && !repeats(now[at])) at++;
    if (repeats(now[at])) {
      next = at + 1;
      continue;
    }
    // Neighbouring texts may have become one, and an agent withdraws a tool that has served its purpose.
    const { part } = block;
    if (repeats(now[next - 1]) || (part === "tool" && !now.some((other) => isSame(block, other)))) continue;
    const how = isSame(block, now[next]) ? "rewritten" : "displaced";
    if (how === "rewritten") next++;
    const known = breaches.filter((each) => each.how === how && each.part === part);
    if (known.some((each) => !each.heldSecret)) continue;
    if (!heldSecret(block)) breaches.push({ how, part });
    else if (known.length === 0) breaches.push({ how, part, heldSecret: true });
  }
  return { added: now.slice(next), breaches };
}

function isSame(one: Block, other: Block | undefined): other is Block {
  return one.part === other?.part && one.role === other.role && one.id === other.id;
}

/** A text at the very end, after all that is cached, is free to change or go. A first prompt may stand there too. */
function noteAtEnd(before: Block[], now: Block[]): Block | undefined {
  const isLoose = (block: Block | undefined): block is Block => block?.part === "text" && !block.mark;
  const last = before.at(-1);
  if (isLoose(last)) {
    const isNoPrompt = before.some(({ mark, role }) => mark || role === MODEL) || now.at(-1)?.part === "text";
    return isNoPrompt ? last : undefined;
  }
  // Now and then an agent puts a message of its own after the user's. A note shows itself by moving on to the next.
  const [note, again] = [before, now].map((blocks) => blocks.findLast(({ role }) => role !== "system"));
  return isLoose(note) && isLoose(again) && likeness(note.text, again.text) >= 0.5 ? note : undefined;
}
