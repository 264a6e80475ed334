import { expect, test } from "vitest";
import { geminiApi } from "./index.ts";

const REPLY = {
  thought: "I should look.",
  calls: ["a", "b"].map((id) => ({ id, name: "read", input: { file_path: id } })),
};
const urlOf = (model) => `/v1beta/models/${model}:generateContent`;

/** The request that follows `REPLY`, once it has been changed. */
function requestAfter(change) {
  const request = { method: "POST", url: urlOf("gemini-3.8-flash"), body: Buffer.from("{}") };
  const step = geminiApi.reply(REPLY, request).json.candidates[0].content;
  const file = { mimeType: "application/pdf", data: btoa("%PDF-1.4") };
  const resultOf = (id) => ({ id, name: "read", response: { output: id }, parts: [{ inlineData: file }] });
  const results = { role: "user", parts: ["a", "b"].map((id) => ({ functionResponse: resultOf(id) })) };
  const [prompt, tool] = [{ text: "Look." }, { name: "read", parametersJsonSchema: { type: "object" } }];
  const contents = [{ role: "user", parts: [prompt] }, step, results];
  const body = { contents, tools: [{ functionDeclarations: [tool] }] };
  const headers = { "x-goog-api-key": "no-key" };
  change({ request, headers, body, contents, prompt, step, call: step.parts[0], results, file, tool });
  return { ...request, headers, body: Buffer.from(JSON.stringify(body)) };
}

function refusalAfter(changes, known = {}) {
  const request = requestAfter((parts) => changes.map((change) => change(parts)));
  const refusal = geminiApi.refusalOf(request, { credential: "no-key", replies: [REPLY], ...known });
  return refusal && `${refusal.status}${refusal.isUnlisted ? " unlisted" : ""} ${refusal.message}`;
}

const set = (part, fields) => (request) => Object.assign(request[part], fields);
const says =
  (role) =>
  ({ contents }) =>
    contents.push({ role, parts: [{ text: "More." }] });
const keyless = set("headers", { "x-goog-api-key": undefined });
const unsigned = set("call", { thoughtSignature: undefined });
const FILE = "contents[2].parts[0].functionResponse.parts[0].inlineData";

test.each([
  ["403 The request has no credential.", keyless],
  ["400 The credential was altered.", set("headers", { "x-goog-api-key": "[HIDDEN]" })],
  ["400 contents is missing.", set("body", { contents: undefined })],
  ["400 unlisted The body has an unknown field.", set("body", { stream: true })],
  ["400 unlisted contents[0].parts[0] has an unknown field.", set("prompt", { type: "text" })],
  [
    "400 unlisted tools[0].functionDeclarations[0].parameters has an unknown field.",
    set("tool", { parameters: { $schema: "" } }),
  ],
  [
    "400 tools[0].functionDeclarations[0].name is no name that a function may have.",
    set("tool", { name: "[X]" }),
  ],
  ["400 contents[1].role has a value that the API does not know.", set("step", { role: "assistant" })],
  ["400 contents[2].parts is empty.", set("results", { parts: [] })],
  ["400 contents[0].parts[0] is empty.", set("prompt", { text: null })],
  ["400 contents[1].parts[0] holds two kinds of data.", set("call", { text: "" })],
  [
    "400 contents[2].parts[0].functionResponse.response is of the wrong type.",
    ({ results }) => (results.parts[0].functionResponse.response = "a"),
  ],
  [`400 ${FILE}.data is not valid base64.`, set("file", { data: "[HIDDEN]" })],
  [`400 ${FILE}.data holds no PDF.`, set("file", { data: "HIDDEN" })],
  [`400 ${FILE}.mimeType is missing.`, set("file", { mimeType: undefined })],
  ["400 contents[2] lacks the response to a call before it.", ({ results }) => results.parts.pop()],
  ["400 contents[2] has a function response without its call.", ({ step }) => step.parts.pop()],
  ["400 The function call in contents[0] follows no turn of the user's.", ({ contents }) => contents.shift()],
  ["400 The contents end with the model's turn.", says("model")],
  ["400 The function call in contents[1] lacks its thought signature.", unsigned],
  [
    "400 A thought signature in contents[1] was altered.",
    set("call", { thoughtSignature: "[HIDDEN]" }),
    says("user"),
  ],
])("refuses with %s", (refusal, ...changes) => {
  expect(refusalAfter(changes)).toBe(refusal);
});

test.each([
  ["the request as it is"],
  ["the key in the query", keyless, ({ request }) => (request.url += "?key=no-key")],
  ["the value that skips the check", set("call", { thoughtSignature: "skip_thought_signature_validator" })],
  [
    "a signature in the other base64",
    ({ call }) =>
      (call.thoughtSignature = Buffer.from(call.thoughtSignature, "base64").toString("base64url")),
  ],
  ["the same responses twice", ({ contents, results }) => contents.push(results)],
  ["no signature in an earlier turn", unsigned, says("model"), says("user")],
  ["no signature for an older model", unsigned, set("request", { url: urlOf("gemini-2.5-pro") })],
  [
    "a slice of the history in a side request",
    set("body", { tools: undefined }),
    ({ contents }) => contents.shift(),
  ],
])("accepts %s", (_, ...changes) => {
  expect(refusalAfter(changes)).toBeUndefined();
});

test("a live model's signatures are not ours to check", () => {
  expect(refusalAfter([], { replies: [] })).toContain("altered");
  expect(refusalAfter([], { replies: [], isLive: true })).toBeUndefined();
});

test("takes and reads protobuf's other spellings", () => {
  const respelt = ({ body, tool, results }) => {
    body.tools = { function_declarations: tool };
    body.cached_content = null;
    results.parts = results.parts.map(({ functionResponse }) => ({ function_response: functionResponse }));
  };
  const { tools, results } = geminiApi.parse(requestAfter(respelt));
  expect([refusalAfter([respelt]), tools, [...results.keys()]]).toEqual([undefined, ["read"], ["a", "b"]]);
});
