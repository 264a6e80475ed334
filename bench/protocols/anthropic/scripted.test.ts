// The scripted API, as the vendor's own SDK meets it.
import Anthropic from "@anthropic-ai/sdk";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../../../test/support/random.ts";
import { serve } from "../../../test/support/upstream.ts";
import { scriptedResponder } from "../scripted.ts";
import { anthropic } from "./index.ts";

const calls = ["a", "b"].map((id) => ({ id, name: "sh", input: { command: `echo "é${id}"\n` } }));
const REPLY = { thought: "Two files → two calls.", text: "Looking 👀", calls };
const PROMPT = { role: "user", content: "Look." };
const SCHEMA = { type: "object" };
const BASE = {
  model: "any",
  max_tokens: 2000,
  tools: [{ name: "sh", input_schema: SCHEMA }],
  messages: [PROMPT],
};
const UPDATES = { type: "adaptive", display: "updates" };
const BETAS = "context-management-2025-06-27,thinking-display-updates-2026-08-18";

async function clientOf(options, apiKey = "no-key") {
  const { url } = await serve(
    scriptedResponder(anthropic, async () => REPLY, { credential: "no-key", ...options }),
  );
  return new Anthropic({
    baseURL: url,
    apiKey,
    authToken: null,
    maxRetries: 0,
    defaultHeaders: { "anthropic-beta": BETAS },
  });
}

test.each([
  [undefined, []],
  [{ type: "enabled", budget_tokens: 1024 }, [REPLY.thought]],
  [{ type: "adaptive", display: "omitted" }, [""]],
  [UPDATES, ["", REPLY.thought]],
])(
  "with thinking %j, a stream and a document hold one reply, which can be sent back",
  async (thinking, thoughts) => {
    const { messages } = await clientOf({ isPaced: true, refusesUnlisted: true });
    const stream = messages.stream({ ...BASE, thinking });
    const fragments = [];
    stream.on("inputJson", (fragment) => fragments.push(fragment));
    const { content, stop_reason } = await stream.finalMessage();
    expect(content).toMatchObject([
      ...thoughts.map((text) => ({ thinking: text, signature: expect.stringMatching(/^E[\w+/]{200,}=*$/) })),
      { text: REPLY.text },
      ...calls,
    ]);
    expect([stop_reason, fragments.slice(0, 4)]).toEqual(["tool_use", ["", "{", '"', "com"]]);
    const results = calls.map(({ id }) => ({ type: "tool_result", tool_use_id: id }));
    const history = [PROMPT, { role: "assistant", content }, { role: "user", content: results }];
    expect((await messages.create({ ...BASE, thinking, messages: history })).content).toEqual(content);
  },
);

test("the SDK knows the errors, and an unknown name is refused only on request", async () => {
  const heard = [];
  const unknown = { ...BASE, novelty: true };
  const lenient = await clientOf({ onRefusal: (_, { isUnlisted }) => heard.push(isUnlisted) });
  expect([(await lenient.messages.create(unknown)).type, heard]).toEqual(["message", [true]]);
  await expect((await clientOf({ refusesUnlisted: true })).messages.create(unknown)).rejects.toMatchObject({
    status: 400,
    type: "invalid_request_error",
  });
  const count = (await clientOf({}, "[masked]")).messages.countTokens({ model: "any", messages: [PROMPT] });
  await expect(count).rejects.toMatchObject({ status: 401, type: "authentication_error" });
});

const requestOf = (params, headers = {}) => ({
  method: "POST",
  url: "/v1/messages?beta=true",
  headers,
  body: Buffer.from(JSON.stringify(params)),
});
const MARK = { type: "ephemeral" };
const PNG = Buffer.from("\x89PNG\r\n\x1a\n", "latin1").toString("base64");

/** The refusal of a sound request in the middle of a turn, after `change` has had its parts. */
function refusalAfter(change, known = {}) {
  const own = anthropic.reply(REPLY, requestOf({ thinking: UPDATES })).json.content;
  const source = { type: "base64", media_type: "image/png", data: PNG };
  const results = [
    { type: "tool_result", tool_use_id: "a", content: [{ type: "image", source }] },
    { type: "tool_result", tool_use_id: "b", content: "", cache_control: MARK },
  ];
  const messages = [{ ...PROMPT }, { role: "assistant", content: own }, { role: "user", content: results }];
  const body = {
    ...structuredClone(BASE),
    thinking: UPDATES,
    context_management: { edits: [{ type: "any" }] },
    messages,
  };
  const headers = { "x-api-key": "no-key", "anthropic-version": "2023-06-01", "anthropic-beta": BETAS };
  const request = {};
  change({ request, headers, body, messages, own, results, source });
  const sent = { ...requestOf(body, headers), ...request };
  return anthropic.refusalOf(sent, { credential: "no-key", replies: [REPLY], ...known });
}

const set = (part, fields) => (parts) =>
  Object.assign(
    part.split(".").reduce((inner, key) => inner[key], parts),
    fields,
  );
const marked = (...marks) => marks.map((cache_control) => ({ type: "text", text: "a", cache_control }));

test.each([
  ["nothing changed", () => {}],
  ["a gateway's own key", set("headers", { "x-api-key": "team_key-1" })],
  ["the key as a bearer token", set("headers", { "x-api-key": undefined, authorization: "Bearer no-key" })],
  ["a further beta", set("headers", { "anthropic-beta": `${BETAS}, new-2030-01-01` })],
  [
    "results in two messages",
    ({ messages, results }) => messages.push({ role: "user", content: [results.pop()] }),
  ],
  ["a system message", ({ messages }) => messages.push({ role: "system", content: "Note." })],
  ["a vendor's tool", ({ body }) => body.tools.push({ type: "web_search_20250305", name: "web_search" })],
  ["text in withheld thinking", set("own.0", { thinking: "…" })],
  ["no thinking at all", ({ body, own }) => [delete body.thinking, own.splice(0, 2)]],
  [
    "an earlier turn without thinking",
    ({ messages, own }) => [own.splice(0, 2), messages.push({ role: "assistant", content: "Done." }, PROMPT)],
  ],
  [
    "a whole surrogate pair",
    ({ request, body }) => (request.body = Buffer.from(JSON.stringify(body).replace("👀", "\\ud83d\\udc40"))),
  ],
])("accepts %s", (_, change) => expect(refusalAfter(change)).toBeUndefined());

test.each([
  ["401 The request has no credential", set("headers", { "x-api-key": undefined })],
  ["401 The request has no credential", set("headers", { "x-api-key": "", authorization: "no-key" })],
  ...["no-k", "no-***", "Bearer no-key", "undefined", "HIDDEN_1"].map((key) => [
    "401 The credential was altered",
    set("headers", { "x-api-key": key }),
  ]),
  ["405 The method", set("request", { method: "GET" })],
  ["400 The anthropic-version header is missing", set("headers", { "anthropic-version": undefined })],
  ["400 The anthropic-beta header has a value", set("headers", { "anthropic-beta": `${BETAS},[DATE]` })],
  ["400 The body is not a JSON object", set("request", { body: Buffer.from('{"model":') })],
  ["400 The body is not valid JSON", set("messages.0", { content: "\ud83d" })],
  ["400 max_tokens is missing", set("body", { max_tokens: undefined })],
  ["400 messages is empty", set("body", { messages: [] })],
  ["400 messages[0] is a system message", set("messages.0", { role: "system" })],
  ["400 messages[0] has no content", set("messages.0", { content: " " })],
  ["400 messages[1].content[2].text is empty", set("own.2", { text: "" })],
  ["400 messages[1].content[3].input is of the wrong type", set("own.3", { input: "{}" })],
  ["400 messages[1].content[3].id has characters", set("own.3", { id: "[ID]" })],
  ["400 messages[1].content[4] is a tool_use with the id", set("own.4", { id: "a" })],
  ["400 messages[1].content[4] is a tool_use without a tool_result", ({ results }) => results.pop()],
  ["400 messages[1].content[3] is a tool_use without a tool_result", ({ messages }) => messages.pop()],
  ["400 messages[2].content[1] is a tool_result for which no", ({ own }) => own.pop()],
  [
    "400 messages[2].content[1] is a tool_result that comes after",
    ({ results }) => results.unshift(...marked(null)),
  ],
  ["400 messages[2].content[1] is an error without", set("results.1", { is_error: true })],
  ["400 messages[1].content[0] is a thinking block whose signature", set("own.0", { signature: "[HIDDEN]" })],
  ["400 messages[1].content[1] is a thinking block whose text", set("own.1", { thinking: "" })],
  ["400 messages[1].content[2] is a call without the thinking", ({ own }) => own.shift()],
  ["source.data is not valid base64", set("source", { data: `${PNG}[HIDDEN]` })],
  ["source.data is not of its media type", set("source", { media_type: "image/gif" })],
  ["400 tools[0].name has characters", set("body.tools.0", { name: "a.b" })],
  ["400 tools[0].input_schema.type is missing", set("body.tools.0", { input_schema: {} })],
  ["source.media_type has a value", set("source", { media_type: "image/bmp" })],
  ["400 Two tools", ({ body }) => body.tools.push(body.tools[0])],
  ["400 More than 4", set("body", { system: marked(MARK, MARK, MARK, MARK) })],
  ["400 A cache_control for an hour", set("body", { system: marked(MARK, { ...MARK, ttl: "1h" }) })],
  ["400 model is missing", set("body", { model: undefined, novelty: true })],
])("refuses: %s", (words, change) => {
  const { status, message, isUnlisted } = refusalAfter(change);
  expect([`${status} ${message}`, isUnlisted]).toEqual([expect.stringContaining(words), undefined]);
});

test.each([
  ["The body has an unknown field", set("body", { novelty: true })],
  ["The body has an unknown field", set("request", { url: "/v1/messages/count_tokens" })],
  ["messages[1].content[2] has an unknown field", set("own.2", { novelty: true })],
  ["messages[1].content[2].type has a value", set("own.2", { type: "novelty" })],
  ["source.type has a value", set("source", { type: "novelty" })],
  ["The anthropic-version header names no", set("headers", { "anthropic-version": "2024-01-01" })],
  ["context_management needs a flag", set("headers", { "anthropic-beta": undefined })],
  ["messages[0].role has a value", set("messages.0", { role: "[NAME]" })],
])("marks as unlisted: %s", (words, change) => {
  expect(refusalAfter(change)).toEqual({
    status: 400,
    message: expect.stringContaining(words),
    isUnlisted: true,
  });
});

test("lets an agent recover from a spoilt signature by leaving its thinking out", () => {
  const refusals = [refusalAfter(set("own.0", { signature: "other" }))];
  expect(refusalAfter(({ own }) => own.splice(0, 2), { refusals })).toBeUndefined();
});

test("does not check a live model's signatures", () => {
  expect(refusalAfter(set("own.0", { signature: "other" }), { isLive: true })).toBeUndefined();
});

test("no value anywhere makes it throw, or gets into a message", () => {
  const places = ["body", "messages.1", "own.0", "own.3", "results.0", "source", "body.tools.0"];
  const fields = [
    "messages",
    "tools",
    "thinking",
    "system",
    "role",
    "content",
    "type",
    "id",
    "data",
    "otter",
  ];
  const values = fc.oneof(
    fc.jsonValue(),
    fc.constantFrom("otter", [null], [{ type: "otter" }], { toString: 1 }),
  );
  fc.assert(
    fc.property(fc.constantFrom(...places), fc.constantFrom(...fields), values, (place, field, value) => {
      expect(refusalAfter(set(place, { [field]: value }))?.message ?? "").not.toContain("otter");
    }),
    { ...SEEDED, numRuns: 500 },
  );
});
