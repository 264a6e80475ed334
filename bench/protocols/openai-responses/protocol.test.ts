import { expect, test } from "vitest";
import { serve } from "../../../test/support/upstream.ts";
import { scriptedResponder } from "../scripted.ts";
import { openaiResponses } from "./index.ts";

const message = (role, text) => ({ type: "message", role, content: [{ type: "input_text", text }] });
const TOOLS = {
  type: "additional_tools",
  role: "developer",
  tools: [
    { type: "namespace", name: "functions", tools: [{ type: "custom", name: "exec" }] },
    { type: "namespace", name: "team", tools: [{ type: "function", name: "spawn" }] },
    { type: "function", name: "later", defer_loading: true },
  ],
};
const parse = (body, url = "/v1/responses") =>
  openaiResponses.parse({ method: "POST", url, headers: {}, body: Buffer.from(JSON.stringify(body)) });

const apiThatSays = async (reply) => (await serve(scriptedResponder(openaiResponses, async () => reply))).url;

test("reads a conversation whose tools and instructions are items", () => {
  const conversation = parse({
    input: [
      TOOLS,
      message("developer", "Rules"),
      message("developer", "Skills"),
      message("user", "Context"),
      message("user", "Prompt"),
      { type: "custom_tool_call", call_id: "a", name: "exec", input: "code" },
      { type: "custom_tool_call_output", call_id: "a", output: "first" },
      { type: "custom_tool_call_output", call_id: "a", output: [{ text: "second\n" }, { text: "third" }] },
    ],
  });
  expect(conversation).toMatchObject({
    tools: ["exec", "team.spawn"],
    system: "Rules",
    opening: "Context\nPrompt",
    latest: "first\nsecond\nthird",
    results: new Map([["a", { text: "first\nsecond\nthird", isError: false }]]),
  });
  expect(conversation.said()).toEqual(["Skills", "Context", "Prompt"]);
});

test("reads the short form, and takes nothing else for a conversation", () => {
  const body = { instructions: "Rules", input: "Prompt", tools: [{ type: "web_search" }] };
  expect(parse(body)).toMatchObject({ system: "Rules", opening: "Prompt", tools: ["web_search"] });
  expect([body, { parallel_tool_calls: false }].map((each) => parse(each).takesOneCall)).toEqual([
    false,
    true,
  ]);
  expect([parse([]), parse(body, "/v1/responses/compact")]).toEqual([undefined, undefined]);
});

test.each([
  ["/v1/responses", 400],
  ["/v1/files", 404],
])("answers what it cannot read at %s with %i", async (path, status) => {
  const response = await fetch((await apiThatSays({})) + path, { method: "POST", body: Buffer.from("{") });
  expect([response.status, (await response.json()).error.type]).toEqual([status, "invalid_request_error"]);
});

test("lends the key to no path but the model's, and takes no other vendor's", async () => {
  const { mayForward, findCredential } = openaiResponses.live;
  const paths = [
    "/v1/responses",
    "/v1/models?a=1",
    "/v1/responses/resp_1",
    "/v1/responses/../files",
    "/v1/files",
  ];
  expect(paths.filter(mayForward)).toEqual(paths.slice(0, 2));
  await expect(findCredential({ ANTHROPIC_API_KEY: "a", BENCH_AUTH: "apikey:a" }, undefined)).rejects.toThrow(
    "Set OPENAI_API_KEY",
  );
  await expect(
    findCredential({ OPENAI_API_KEY: "a", OPENAI_BASE_URL: "https://gateway.invalid/v1" }, undefined),
  ).rejects.toThrow("--upstream");
  expect(await findCredential({ CODEX_API_KEY: "a" }, undefined)).toMatchObject({
    headers: { authorization: "Bearer a" },
  });
});
