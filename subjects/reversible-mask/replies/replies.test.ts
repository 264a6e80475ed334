import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { restoredInput } from "../restore.ts";
import { Vault } from "../vault.ts";
import { rewriteReply, rewriteStream } from "./index.ts";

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
const relayed = (chunks) => text(rewriteStream("anthropic", Readable.from(chunks), restore));

test.each([1, 7, 10_000])(
  "a stream in chunks of %i gets the value in its call, and not in its text",
  async (size) => {
    const sent = stream(cut(JSON.stringify({ content: `key=${placeholder}` }), 5));
    expect(await relayed(cut(sent, size))).toBe(stream([JSON.stringify({ content: `key=${secret}` })]));
  },
);

test("a line separator in a piece of the arguments stays in its place", async () => {
  const pieces = ['{"content":"a', "\u2028b ", `${placeholder}"}`];
  expect(await relayed([stream(pieces)])).toBe(stream([JSON.stringify({ content: `a\u2028b ${secret}` })]));
});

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
  expect(rewriteReply("anthropic", reply(placeholder), restore)).toBe(reply(secret));
});

describe("the Responses API", () => {
  const patch = (value) => `*** Begin Patch\n*** Add File: a\n+${value}\n*** End Patch`;
  const said = { type: "message", content: [{ type: "output_text", text: placeholder }] };
  const KINDS = [
    ["function_call", "write", "arguments", (value) => JSON.stringify({ content: value })],
    ["custom_tool_call", "apply_patch", "input", patch],
  ];

  test.each(KINDS)("each form of a streamed %s gets the value", async (type, name, key, argumentsWith) => {
    const streamed = (value, size) => {
      const item = { type, call_id: "call", name, [key]: argumentsWith(value) };
      const at = { output_index: 1 };
      return [
        { type: "response.output_text.delta", output_index: 0, delta: placeholder },
        { type: "response.output_item.added", ...at, item: { ...item, [key]: "" } },
        ...cut(item[key], size).map((delta) => ({ type: `response.${type}_${key}.delta`, ...at, delta })),
        { type: `response.${type}_${key}.done`, ...at, [key]: item[key] },
        { type: "response.output_item.done", ...at, item },
        { type: "response.completed", response: { output: [said, item] } },
      ]
        .map(event)
        .join("");
    };
    const chunks = Readable.from(cut(streamed(placeholder, 5), 7));
    expect(await text(rewriteStream("responses", chunks, restore))).toBe(streamed(secret, 1000));
  });

  test.each(KINDS)("a whole %s gets it, but not in another namespace", (type, name, key, argumentsWith) => {
    const call = (namespace, value) => ({ type, name, namespace, [key]: argumentsWith(value) });
    const reply = (value) =>
      JSON.stringify({ output: [said, call("functions", value), call("mcp__notes", placeholder)] });
    expect(rewriteReply("responses", reply(placeholder), restore)).toBe(reply(secret));
  });
});

describe("the Gemini API", () => {
  const reply = (content) => {
    const call = { functionCall: { name: "write_file", args: { content } }, thoughtSignature: "c2ln" };
    const fetch = { functionCall: { name: "web_fetch", args: { prompt: placeholder } } };
    return JSON.stringify({ candidates: [{ content: { parts: [{ text: placeholder }, call, fetch] } }] });
  };

  test("a stream's call gets the value", async () => {
    const chunks = Readable.from(cut(`data: ${reply(placeholder)}\r\n\r\n`, 3));
    expect(await text(rewriteStream("gemini", chunks, restore))).toBe(`data: ${reply(secret)}\n\n`);
  });

  test("so does that of a whole reply, and of a list of them", () => {
    expect(rewriteReply("gemini", reply(placeholder), restore)).toBe(reply(secret));
    expect(rewriteReply("gemini", `[${reply(placeholder)}]`, restore)).toBe(`[${reply(secret)}]`);
  });
});
