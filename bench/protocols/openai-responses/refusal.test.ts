import { expect, test } from "vitest";
import { openaiResponses } from "./index.ts";

const REPLY = {
  thought: "I should look.",
  text: "One moment.",
  calls: [{ id: "call_1", name: "view", input: { path: "a.png" } }],
};
const PNG = Buffer.from("\x89PNG\r\n\x1a\n", "latin1").toString("base64");
const prompt = () => ({ type: "message", role: "user", content: [{ type: "input_text", text: "Look." }] });
const LITE = "x-openai-internal-codex-responses-lite";

/** Why the request that follows `REPLY` is refused, once it has been changed. */
function refusalAfter(change, known = {}) {
  const first = { method: "POST", url: "/v1/responses", body: Buffer.from("{}") };
  const [reasoning, said, call] = openaiResponses.reply(REPLY, first).json.output;
  const image = { type: "input_image", image_url: `data:image/png;base64,${PNG}` };
  const result = { type: "function_call_output", call_id: "call_1", output: [image] };
  const input = [prompt(), reasoning, said, call, result];
  const tools = [{ type: "function", name: "view", parameters: { type: "object" } }];
  const body = {
    model: "gpt",
    input,
    tools,
    store: false,
    parallel_tool_calls: false,
    reasoning: { context: "all_turns" },
  };
  const headers = { authorization: "Bearer no-key", "content-type": "application/json", [LITE]: "true" };
  change({ headers, body, input, reasoning, said, call, result, image });
  const request = { ...first, headers, body: Buffer.from(JSON.stringify(body)) };
  const refusal = openaiResponses.refusalOf(request, { credential: "no-key", replies: [REPLY], ...known });
  return refusal && `${refusal.status}${refusal.isUnlisted ? " unlisted" : ""} ${refusal.message}`;
}

const set = (part, fields) => (request) => Object.assign(request[part], fields);
const without =
  (at) =>
  ({ input }) =>
    input.splice(at, 1);

test.each([
  ["401 The request has no credential.", set("headers", { authorization: undefined })],
  ["401 The request has no credential.", set("headers", { authorization: "no-key" })],
  ["401 The credential was altered.", set("headers", { authorization: "Bearer Bearer no-key" })],
  ["400 The header content-type does not name JSON.", set("headers", { "content-type": "text/plain" })],
  ["400 model is missing.", set("body", { model: undefined })],
  ["400 unlisted The body has an unknown field.", set("body", { messages: [] })],
  ["400 tools[0].name holds a character that no name or id may.", ({ body }) => (body.tools[0].name = "[X]")],
  [
    "400 Responses Lite needs parallel_tool_calls to be false.",
    set("body", { parallel_tool_calls: undefined }),
  ],
  ["400 Responses Lite needs reasoning.context to be all_turns.", set("body", { reasoning: {} })],
  [
    "400 unlisted input[3].type has a value that the API does not know.",
    set("call", { type: "tool_use" }),
    without(4),
  ],
  [
    "400 unlisted input[2].content[0].type has a value that the API does not know.",
    set("said", { content: prompt().content }),
  ],
  ["400 unlisted input[2].role has a value that the API does not know.", set("said", { role: "model" })],
  [
    "400 input[1].summary is missing.",
    set("reasoning", { summary: undefined }),
    set("body", { messages: [] }),
  ],
  ["400 input[3].arguments is of the wrong type.", set("call", { arguments: {} })],
  ["400 input[4].output is of the wrong type.", set("result", { output: {} })],
  ["400 input[3].id is the id of another kind of item.", set("call", { id: "call_1" })],
  ["400 input[3].id holds a character that no name or id may.", set("call", { id: "fc_<UUID_1>" })],
  ["400 input[3].call_id is too long.", set("call", { call_id: "a".repeat(65) })],
  ["400 input[5] has the id of an earlier item.", ({ input, said }) => input.push(said)],
  ["400 The call in input[3] has no output.", without(4)],
  ["400 input[3] is the output of no call before it.", without(3)],
  ["400 input[4].output[0].image_url is no URL of an image.", set("image", { image_url: "[HIDDEN]" })],
  ["400 input[4].output[0].image_url is not valid base64.", ({ image }) => (image.image_url += "[HIDDEN]")],
  [
    "400 input[4].output[0].image_url holds no image.",
    set("image", { image_url: "data:image/png;base64,HIDE" }),
  ],
  [
    "400 The encrypted reasoning in input[1] was altered.",
    ({ reasoning }) => (reasoning.encrypted_content += "A"),
  ],
  ["400 The encrypted reasoning in input[1] was given under another id.", set("reasoning", { id: "rs_1" })],
  [
    "404 input[1] has an id without its content, and no item is stored.",
    set("reasoning", { encrypted_content: null }),
  ],
  ["400 input[1] lacks the reasoning item that came before it.", without(1)],
])("refuses with %s", (refusal, ...changes) => {
  expect(refusalAfter((request) => changes.map((change) => change(request)))).toBe(refusal);
});

test.each([
  ["the request as it is", () => {}],
  ["a gateway's own key", set("headers", { authorization: "bearer gateway-1" })],
  ["items without ids", ({ input }) => input.map((item) => delete item.id)],
  [
    "no reasoning, if the ids go too",
    ({ input }) => input.splice(1, 1) && input.map((item) => delete item.id),
  ],
  ["no reasoning from an earlier turn", ({ input }) => input.splice(1, 1) && input.push(prompt())],
  ["a masked summary", set("reasoning", { summary: [{ type: "summary_text", text: "[HIDDEN]" }] })],
  ["a note before a result", ({ input }) => input.splice(4, 0, { role: "developer", content: "Mind." })],
  ["a second output", ({ input, result }) => input.push({ ...result, output: "More" })],
  ["null for what is not given", set("body", { instructions: null, tools: null, user: null })],
])("accepts %s", (_, change) => {
  expect(refusalAfter(change)).toBeUndefined();
});

test("a live model's reasoning is not ours to check", () => {
  expect(refusalAfter(() => {}, { replies: [] })).toContain("altered");
  expect(refusalAfter(() => {}, { replies: [], isLive: true })).toBeUndefined();
});
