import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { rewriteReply, rewriteStream } from "./replies.ts";
import { restoredInput } from "./restore.ts";
import { Vault } from "./vault.ts";

const secret = 'a "quoted"\\ value';
const vault = new Vault([]);
const placeholder = vault.hide(secret);
const restore = ({ name, input }) => restoredInput(name, input, vault);

const CALL = { type: "tool_use", id: "call", name: "Write", input: {} };
const event = (data) => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`;

/** A reply that says the placeholder, and then makes a call whose arguments come in these pieces. */
const stream = (pieces) =>
  [
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: placeholder } },
    { type: "content_block_stop", index: 0 },
    { type: "content_block_start", index: 1, content_block: CALL },
    ...pieces.map((partial_json) => ({
      type: "content_block_delta",
      index: 1,
      delta: { type: "input_json_delta", partial_json },
    })),
    { type: "content_block_stop", index: 1 },
    { type: "message_stop" },
  ]
    .map(event)
    .join("");

const cut = (whole, size) => whole.match(new RegExp(`.{1,${size}}`, "gs"));
const relayed = (chunks) => text(rewriteStream(Readable.from(chunks), restore));

test.each([1, 7, 10_000])(
  "a stream in chunks of %i gets the value in its call, and not in its text",
  async (size) => {
    const sent = stream(cut(JSON.stringify({ content: `key=${placeholder}` }), 5));
    expect(await relayed(cut(sent, size))).toBe(stream([JSON.stringify({ content: `key=${secret}` })]));
  },
);

test("arguments that were cut off pass as they are", async () => {
  expect(await relayed([stream(['{"cont', 'ent":"a'])])).toBe(stream(['{"content":"a']));
});

test("a whole reply gets the value in its call, and not in its text", () => {
  const reply = (content) =>
    JSON.stringify({
      content: [
        { type: "text", text: placeholder },
        { ...CALL, input: { content } },
      ],
    });
  expect(rewriteReply(reply(placeholder), restore)).toBe(reply(secret));
});
