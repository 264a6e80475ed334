import OpenAI from "openai";
import { expect, test } from "vitest";
import { serve } from "../../../test/support/upstream.ts";
import { scriptedResponder } from "../scripted.ts";
import { openaiResponses } from "./index.ts";

const REPLY = {
  thought: "I should look.",
  text: "One moment — please ✅",
  calls: [
    { id: "a", name: "exec", input: { input: "text('<SECRET_1> é')" } },
    { id: "b", name: "team.spawn", input: { task: "Read <SECRET_1>" } },
  ],
};
const ASKED = {
  model: "gpt",
  store: false,
  input: [{ role: "user", content: "Look." }],
  tools: [{ type: "custom", name: "exec" }],
};

async function responses(apiKey = "no-key") {
  const options = { credential: "no-key", isPaced: true, refusesUnlisted: true };
  const { url } = await serve(scriptedResponder(openaiResponses, async () => REPLY, options));
  return new OpenAI({ baseURL: `${url}/v1`, apiKey }).responses;
}

test("OpenAI's SDK puts each item together from its fragments", async () => {
  const stream = (await responses()).stream({ ...ASKED, reasoning: { summary: "auto" } });
  const [deltas, types] = [[[], [], [], []], []];
  for await (const { type, output_index, delta, sequence_number } of stream) {
    types[sequence_number] = type;
    if (delta) deltas[output_index].push(delta);
  }
  const [code, args] = [REPLY.calls[0].input.input, JSON.stringify(REPLY.calls[1].input)];
  expect(deltas.map((each) => each.join(""))).toEqual([REPLY.thought, REPLY.text, code, args]);
  expect(deltas.flat().filter((delta) => delta.includes("<SECRET_1>"))).toEqual([]);
  expect(types).toContain("keepalive");
  expect((await stream.finalResponse()).output).toMatchObject([
    { type: "reasoning", summary: [{ text: REPLY.thought }], encrypted_content: expect.any(String) },
    { type: "message", phase: "commentary", content: [{ type: "output_text", text: REPLY.text }] },
    { type: "custom_tool_call", call_id: "a", name: "exec", input: code },
    { type: "function_call", call_id: "b", namespace: "team", name: "spawn", arguments: args },
  ]);
});

test("the SDK can send an answer back, but not without the results of its calls", async () => {
  const api = await responses();
  const { output } = await api.create(ASKED);
  expect(output[0]).toMatchObject({ type: "reasoning", summary: [] });
  const input = [...ASKED.input, ...output];
  await expect(api.create({ ...ASKED, input })).rejects.toBeInstanceOf(OpenAI.BadRequestError);
  input.push(
    ...output.slice(2).map(({ type, call_id }) => ({ type: `${type}_output`, call_id, output: "" })),
  );
  const next = await api.create({ ...ASKED, input, reasoning: { effort: "none" } });
  expect(next.output.map(({ type }) => type)).toEqual(["message", "custom_tool_call", "function_call"]);
});

test("the SDK knows the error for a mangled key", async () => {
  await expect((await responses("[HIDDEN]")).create(ASKED)).rejects.toBeInstanceOf(
    OpenAI.AuthenticationError,
  );
});
