import { expect, test } from "vitest";
import { serve } from "../../../test/support/upstream.ts";
import { scriptedResponder } from "../scripted.ts";
import { geminiApi } from "./index.ts";

const MODEL = "/v1beta/models/gemini-3.8-flash";
const parse = (body, url = `${MODEL}:streamGenerateContent?alt=sse`) =>
  geminiApi.parse({ method: "POST", url, headers: {}, body: Buffer.from(JSON.stringify(body)) });
const result = (id, response, parts) => ({ functionResponse: { id, name: "read_file", response, parts } });
const pdf = { inlineData: { mimeType: "application/pdf", data: "JVBERg==" } };

async function ask(path, body, reply = { text: "Done." }) {
  const { url } = await serve(scriptedResponder(geminiApi, async () => reply));
  const response = await fetch(url + path, { method: "POST", body });
  return [response.status, await response.text()];
}

test("reads a conversation, with a file inside its result or after it", () => {
  const conversation = parse({
    systemInstruction: { parts: [{ text: "Be brief." }] },
    tools: [{ urlContext: {} }, { functionDeclarations: [{ name: "read_file", description: "Reads." }] }],
    contents: [
      { role: "user", parts: [{ text: "Context" }, { text: "Open it." }] },
      { role: "model", parts: [{ text: "I will." }] },
      { role: "user", parts: [result("a", { output: "one" }, [pdf]), result("b", { output: "two" }), pdf] },
      { role: "model", parts: [] },
      { role: "user", parts: [result("c", { error: "No such file" })] },
    ],
  });
  expect(conversation).toMatchObject({
    tools: ["read_file"],
    system: "Be brief.",
    opening: "Context\nOpen it.",
    latest: "No such file",
  });
  expect(conversation.said()).toEqual(["Context", "Open it."]);
  expect(Object.fromEntries(conversation.results)).toEqual({
    a: { text: "one\nJVBERg==", isError: false },
    b: { text: "two\nJVBERg==", isError: false },
    c: { text: "No such file", isError: true },
  });
});

test("a tool's definition does not depend on the order of its fields", () => {
  const linesFor = (parametersJsonSchema) =>
    parse({ tools: [{ functionDeclarations: [{ name: "a", parametersJsonSchema }] }] })
      .definitions()
      .get("a")
      .split("\n")
      .sort();
  const [type, required] = ["object", ["path"]];
  expect(linesFor({ type, required })).toEqual(linesFor({ required, type }));
  expect(linesFor({ type, required })).not.toEqual(linesFor({ type }));
});

test("a tool's definition does not depend on the order of the skills that it lists", () => {
  const linesFor = (...names) => {
    const description = `Activates a skill (Available: ${names.map((name) => `'${name}'`).join(", ")}).`;
    const parametersJsonSchema = { properties: { name: { enum: names } } };
    const tools = [{ functionDeclarations: [{ name: "a", description, parametersJsonSchema }] }];
    return parse({ tools }).definitions().get("a").split("\n").sort();
  };
  expect(linesFor("deploy", "review")).toEqual(linesFor("review", "deploy"));
  expect(linesFor("deploy", "review")).not.toEqual(linesFor("deploy", "[MASKED]"));
});

test("answers a call as an event, as a list or whole, as it was asked", async () => {
  const call = { calls: [{ id: "call_1", name: "read_file", input: { file_path: "a" } }] };
  const texts = await Promise.all(
    ["streamGenerateContent?alt=sse", "streamGenerateContent", "generateContent"].map(
      async (method) => (await ask(`${MODEL}:${method}`, "{}", call))[1],
    ),
  );
  expect(JSON.parse(texts[2]).candidates[0].content.parts).toEqual([
    { functionCall: { id: "call_1", name: "read_file", args: { file_path: "a" } } },
  ]);
  expect(texts.slice(0, 2)).toEqual([`data: ${texts[2]}\r\n\r\n`, `[${texts[2]}]`]);
});

test("a side request that asks for JSON gets an answer that fits its schema", async () => {
  const properties = {
    why: { type: "STRING" },
    score: { type: "INTEGER" },
    model: { enum: ["flash", "pro"] },
  };
  const responseJsonSchema = { type: "OBJECT", properties, required: Object.keys(properties) };
  const [, text] = await ask(
    `${MODEL}:generateContent`,
    JSON.stringify({ generationConfig: { responseJsonSchema } }),
  );
  expect(JSON.parse(JSON.parse(text).candidates[0].content.parts[0].text)).toEqual({
    why: "Done.",
    score: 1,
    model: "flash",
  });
});

test.each([
  [":countTokens", "12345678", 200, { totalTokens: 2 }],
  [":generateContent", "{", 400, { error: { code: 400, status: "INVALID_ARGUMENT" } }],
  [":embedContent", "{}", 404, { error: { code: 404, status: "NOT_FOUND" } }],
])("answers %s with the body %s by itself", async (method, body, status, answer) => {
  const [given, text] = await ask(MODEL + method, body);
  expect([given, JSON.parse(text)]).toMatchObject([status, answer]);
});

test.each([
  [`${MODEL}:streamGenerateContent?alt=sse`, true],
  [`${MODEL}:generateContent`, true],
  ["/v1/models/gemma-4-31b-it:countTokens", true],
  [`${MODEL}:generateContent?key=other`, false],
  [`${MODEL}:streamGenerateContent?alt=sse&$httpMethod=DELETE`, false],
  [`${MODEL}:generateContent/../../files`, false],
  ["/v1beta/models/../files/a:generateContent", false],
  ["/v1beta/models/..%2Ffiles:generateContent", false],
  ["//other.invalid/v1beta/models/a:generateContent", false],
  ["/v1beta/cachedContents", false],
])("%s may carry the key: %s", (url, may) => {
  expect(geminiApi.live.mayForward(url)).toBe(may);
});

test("takes its key from GEMINI_API_KEY alone, and keeps a gateway's from Google", async () => {
  const { findCredential, defaultUpstream } = geminiApi.live;
  const others = { GOOGLE_API_KEY: "a", ANTHROPIC_API_KEY: "b", OPENAI_API_KEY: "c", BENCH_AUTH: "apikey:d" };
  await expect(findCredential(others, undefined)).rejects.toThrow("Set GEMINI_API_KEY");
  const env = { ...others, GEMINI_API_KEY: "made-up" };
  expect((await findCredential(env, undefined)).headers).toEqual({ "x-goog-api-key": "made-up" });
  const behind = { ...env, GOOGLE_GEMINI_BASE_URL: "https://gateway.invalid" };
  await expect(findCredential(behind, undefined)).rejects.toThrow("Which is meant?");
  await expect(findCredential(behind, new URL(defaultUpstream))).rejects.toThrow("key of the gateway");
});
