import type { Reply } from "../../core/conversation.ts";
import { ANY, type Fact, OPAQUE } from "../../core/form.ts";
import { type Block, type Layout, MODEL } from "../../protocols/layout.ts";
import { signatureOf } from "../../protocols/signature.ts";
import { sha256 } from "../../support/digest.ts";
import { leavesOf, textIn } from "../../support/json.ts";

const WORD = /^[\w.+/[\]-]{1,64}$/;
const RANDOM = /[\da-f]{12}|[a-z\d]{24}/i;
const ID = /(^|[._])(id|key)$/;

/** `other` gives the value of a text that is not one of the API's own words. */
function factsAt(place: Fact[0], fields: unknown, other = (_text: string) => ANY): Fact[] {
  return leavesOf(fields).flatMap(([name, given]): Fact[] => {
    // Only among the settings is anything switched on by default.
    if (given === false && place !== "settings") return [];
    const value = String(given);
    const isWord = WORD.test(value) && !RANDOM.test(value) && !ID.test(name);
    return [[place, name, isWord ? value : other(value)]];
  });
}

/** How a request asks: its settings, its headers and its marks for the cache. */
export function askingFacts({ settings, headers, blocks }: Layout): Fact[] {
  const lastReply = blocks.findLastIndex(({ role }) => role === MODEL);
  const lastMark = blocks.findLastIndex(({ mark }) => mark);
  const placeOf = ({ part }: Block, at: number): Fact[0] => {
    if (part === "tool" || part === "system") return part === "tool" ? "tools-mark" : "system-mark";
    return at === lastMark && at > lastReply ? "newest-mark" : "earlier-mark";
  };
  return [
    ...factsAt("settings", settings),
    ...factsAt("headers", headers),
    ...blocks.flatMap((block, at) => factsAt(placeOf(block, at), block.mark)),
  ];
}

/** The options of the tools, and the roles and options of the messages. How many have each does not matter. */
export function openingFacts({ blocks }: Layout): Fact[] {
  const facts = blocks.flatMap(({ part, role, fields }) => {
    if (part === "tool") return factsAt("tools", fields);
    return part === "text" ? factsAt("messages", { role, ...fields }) : [];
  });
  return [...new Map(facts.map((fact) => [fact.join(), fact])).values()];
}

/** The results and the files among some blocks. A file that holds the secret may be withheld. */
export function broughtFacts(blocks: Block[], holdsSecret: (text: string) => boolean): Fact[] {
  return blocks.flatMap(({ part, fields }) => {
    if (part === "result") return factsAt("result", fields);
    if (part !== "attachment" || holdsSecret(textIn(fields))) return [];
    return factsAt("attachment", fields, (data) => OPAQUE + sha256(data).slice(0, 8));
  });
}

/** What has come back of a reply, among the blocks that the next request adds. Anything may stand for a `randomPath`. */
export function replyFacts(
  reply: Reply,
  added: Block[],
  holdsSecret: (text: string) => boolean,
  randomPath?: RegExp,
): Fact[] {
  const own = added.filter(({ role }) => role === MODEL);
  const parts = [
    { part: "thought", id: undefined, written: [["thought", reply.thought]] },
    { part: "text", id: undefined, written: [["text", reply.text]] },
    ...(reply.calls ?? []).map(({ id, input }) => ({ part: "call", id, written: leavesOf({ call: input }) })),
  ];
  const returned = parts.map(({ part, id, written }) => {
    const blocks = own.filter((each) => each.part === part && each.id === id);
    const back = blocks.map(({ text }) => text).join("");
    const names = written.flatMap(([name, value = ""]) => {
      const text = String(value).trim();
      const pieces = randomPath ? text.split(randomPath) : [text];
      return text && back && pieces.every((piece) => back.includes(piece)) && !holdsSecret(text)
        ? [String(name)]
        : [];
    });
    // A text that was only added may stand anywhere.
    const at = own.findIndex((each) => each === blocks[0] && (part !== "text" || names.length > 0));
    return { names, at };
  });
  const places = returned.map(({ at }) => at).filter((at) => at >= 0);
  const isInOrder = places.every((at, index) => at >= (places[index - 1] ?? 0));
  const signatures = [signatureOf(reply.thought ?? ""), signatureOf(reply.thought ?? "", "base64url")];
  const signed = (text: string) => (signatures.some((each) => text.includes(each)) ? OPAQUE : ANY);
  return [
    ...own.flatMap(({ fields }) => factsAt("reply", fields, signed)),
    ...[...returned.flatMap(({ names }) => names), ...(isInOrder ? ["order"] : [])].map(
      (name): Fact => ["words", name, OPAQUE],
    ),
  ];
}
