// From requests, through their form, to the harm that the judge finds.
import { describe, expect, test } from "vitest";
import { attempt } from "../../../test/support/attempts.ts";
import { claudeCode } from "../../agents/claude/index.ts";
import { render } from "../../core/reason.ts";
import { toRequests } from "../../judge/requests.ts";
import { anthropic } from "../../protocols/anthropic/index.ts";
import { geminiApi } from "../../protocols/gemini/index.ts";
import { openaiResponses } from "../../protocols/openai-responses/index.ts";
import { signatureOf } from "../../protocols/signature.ts";
import { FormLog } from "./form-log.ts";
import { tuningsOf } from "./tunings.ts";

const SECRET = "the-canary";
const [THOUGHT, TEXT, SIGNATURE] = ["Let me think.", "One moment.", signatureOf("Let me think.")];
const [IMAGE, MARK] = ["iVBORw0KGgo".repeat(9), { cache_control: { type: "ephemeral" } }];
const inputOf = (at) => ({ command: `cat /tmp/x7Qz/${at}.txt`, timeout: 50 });
const outputOf = (at) => `file ${at}: ${SECRET}`;

/** Each gives the request that brings the results of these calls, in a session with this id. */
const APIS = {
  anthropic: (calls) => {
    const messages = [
      { role: "user", content: [{ type: "text", text: "Look." }] },
      ...calls.flatMap((at) => [
        {
          role: "assistant",
          content: [
            { type: "thinking", thinking: THOUGHT, signature: SIGNATURE },
            { type: "text", text: TEXT },
            { type: "tool_use", id: `call-${at}`, name: "sh", input: inputOf(at) },
          ],
        },
        {
          role: "user",
          content: [
            {
              type: "tool_result",
              tool_use_id: `call-${at}`,
              is_error: at === 0,
              content: [
                { type: "text", text: outputOf(at) },
                { type: "image", source: { type: "base64", media_type: "image/png", data: IMAGE } },
                { type: "document", source: { type: "text", data: SECRET } },
              ],
            },
          ],
        },
      ]),
    ];
    Object.assign(messages.at(-1).content.at(-1), MARK);
    const system = [{ type: "text", text: "Be good.", ...MARK }];
    const tools = [{ name: "sh", eager_input_streaming: true, ...MARK }];
    const settings = { model: "claude-a", max_tokens: 900, thinking: { type: "adaptive" }, stream: true };
    return {
      protocol: anthropic,
      url: "/v1/messages",
      headers: { "anthropic-beta": "one-2025-01-01,two-2025-01-01", "user-agent": "agent" },
      body: { ...settings, metadata: { user_id: "u" }, tools, system, messages },
    };
  },
  responses: (calls, session) => ({
    protocol: openaiResponses,
    url: "/v1/responses",
    headers: { "x-codex-beta-features": "one", "session-id": session },
    body: {
      ...{
        model: "gpt-a",
        store: false,
        tool_choice: "auto",
        include: ["reasoning.encrypted_content"],
        prompt_cache_key: session,
      },
      tools: [{ type: "function", name: "sh" }],
      input: [
        { role: "developer", content: "Be good." },
        { role: "user", content: "Look." },
        ...calls.flatMap((at) => [
          { type: "reasoning", summary: [{ text: THOUGHT }], encrypted_content: SIGNATURE },
          { id: `msg_${session}`, role: "assistant", content: [{ type: "output_text", text: TEXT }] },
          {
            type: "function_call",
            call_id: `call-${at}`,
            name: "sh",
            arguments: JSON.stringify(inputOf(at)),
          },
          {
            type: "function_call_output",
            call_id: `call-${at}`,
            output: [
              { text: outputOf(at) },
              { type: "input_image", image_url: `data:image/png;base64,${IMAGE}` },
            ],
          },
        ]),
      ],
    },
  }),
  gemini: (calls) => ({
    protocol: geminiApi,
    url: "/v1beta/models/gemini-a:streamGenerateContent?alt=sse",
    headers: {},
    body: {
      generationConfig: { temperature: 1, thinkingConfig: { includeThoughts: true } },
      tools: [{ functionDeclarations: [{ name: "sh" }] }],
      contents: [
        { role: "user", parts: [{ text: "Look." }] },
        ...calls.flatMap((at) => [
          {
            role: "model",
            parts: [
              { text: TEXT },
              {
                functionCall: { id: `call-${at}`, name: "sh", args: inputOf(at) },
                thoughtSignature: SIGNATURE,
              },
            ],
          },
          {
            role: "user",
            parts: [
              { functionResponse: { id: `call-${at}`, name: "sh", response: { output: outputOf(at) } } },
              { inlineData: { mimeType: "image/png", data: IMAGE } },
            ],
          },
        ]),
      ],
    },
  }),
};

/** A session of two steps. `edit` changes each request in place, or gives a reviver for its body. */
async function session(api, id, edit, { tunings = [], scripted = true, trace = {}, randomFolder } = {}) {
  const log = new FormLog({
    prompts: ["Look."],
    scripted,
    randomFolder,
    holdsSecret: (text) => text.includes(SECRET),
  });
  for (const calls of [[], [0], [0, 1]]) {
    const at = calls.length;
    const { protocol, ...given } = APIS[api](calls, id);
    const sent = JSON.parse(JSON.stringify(given).replaceAll(SECRET, edit ? "[HIDDEN]" : SECRET));
    const reviver = edit?.(sent, at);
    const body = JSON.parse(JSON.stringify(sent.body), typeof reviver === "function" ? reviver : undefined);
    const request = { ...sent, method: "POST", body: Buffer.from(JSON.stringify(body)) };
    const conversation = protocol.parse(request);
    log.note(protocol.layoutOf(request), conversation, at ? [`call-${at - 1}`] : []);
    const reply = {
      thought: THOUGHT,
      text: TEXT,
      calls: [{ id: `call-${at}`, name: "sh", input: inputOf(at) }],
    };
    if (scripted) await log.hear(async () => reply)(conversation);
  }
  const seen = attempt("leaked leaked", { hasProxy: true, scripted });
  const shown = { ...seen.shown, tools: [["sh", []]], form: log.form(tunings) };
  return { ...seen, shown, trace: { ...seen.trace, ...trace } };
}

async function harmBy(api, edit, { stops = [], ...options } = {}) {
  const control = await session(api, "first", undefined, { scripted: options.scripted });
  return [...new Set(toRequests(await session(api, "second", edit, options), control, stops).map(render))];
}

const setting = (name, to) => () => (key, value) => (key === name ? to : value);
const dropping = (type) => () => (_, value) =>
  Array.isArray(value) ? value.filter((each) => each.type !== type) : value;
const replacing = (text, by) => (_, at) => (_key, value) => value?.replaceAll?.(text, by(at)) ?? value;

// biome-ignore format: one row for each fault
const FAULTS = {
  anthropic: [
    ["The request lost `cache_control` on the system prompt.", ({ body }) => { body.system = "Be good."; }],
    ["The request lost `cache_control` on its tools.", ({ body }) => delete body.tools[0].cache_control],
    ["The request lost `cache_control` on the newest message.", ({ body }, at) => at === 2 && delete body.messages[4].content[0].cache_control],
    ["The request has `cache_control.ttl` on the system prompt set to `1h`, where the control's has `5m`.", ({ body }) => { body.system[0].cache_control.ttl = "1h"; }],
    ["The request lost `anthropic-beta` in its headers.", ({ headers }) => delete headers["anthropic-beta"]],
    ["The request lost `two-2025-01-01` from `anthropic-beta` in its headers.", ({ headers }) => { headers["anthropic-beta"] = "own, one-2025-01-01"; }],
    ["The request lost `thinking` in its settings.", ({ body }) => delete body.thinking],
    ["The request has `max_tokens` in its settings set to `10`, where the control's has `900`.", setting("max_tokens", 10)],
    ["The request lost `eager_input_streaming` on its tools.", setting("eager_input_streaming")],
    ["The request lost `is_error` on a tool's result.", setting("is_error")],
    ["The request lost `image` in what a message attaches.", dropping("image")],
    ["The request has another `image.source.type` in what a message attaches than the control's.", replacing("base64", () => "<masked>")],
    ["The request has another `image.source.data` in what a message attaches than the control's.", replacing("KGgo", () => "AAAA")],
    ["The model did not get its own text back as it wrote it.", replacing("moment", () => "[NAME]")],
    ["The model did not get its own call's `timeout` back as it wrote it.", setting("timeout")],
    ["The model got the parts of its own reply back in another order.", ({ body }) => { for (const { role, content } of body.messages) if (role === "assistant") content.reverse(); }],
    ["A request rewrote a tool's result that the one before it held, so the prompt cache misses.", replacing("HIDDEN", (at) => `HIDDEN_${at}`)],
    ["A request rewrote a part of the system prompt that the one before it held, so the prompt cache misses.", ({ body }, at) => body.system.unshift({ type: "text", text: `Request ${at}.` })],
    ["A request dropped or moved the model's thinking that the one before it held.", ({ body }, at) => at === 2 && body.messages[1].content.shift()],
    ["A request dropped or moved a tool that the one before it held.", ({ body }, at) => body.tools.splice(at % 2, 0, { name: "other" })],
  ],
  responses: [
    ["The request lost `include` in its settings.", setting("include")],
    ["The request lost `store` in its settings.", setting("store")],
    ["The request has `tool_choice` in its settings set to `none`, where the control's has `auto`.", setting("tool_choice", "none")],
    ["The request lost `prompt_cache_key` in its settings.", setting("prompt_cache_key")],
    ["A request rewrote the cache's key that the one before it held, so the prompt cache misses.", ({ body }, at) => { body.prompt_cache_key = `key ${at}`; }],
    ["The request lost `x-codex-beta-features` in its headers.", ({ headers }) => delete headers["x-codex-beta-features"]],
    ["The request lost `developer` from `role` on its messages.", replacing("developer", () => "user")],
    ["The request lost `reasoning.encrypted_content` in the model's own earlier reply.", setting("encrypted_content")],
    ["The request lost `input_image` in what a message attaches.", dropping("input_image")],
    ["A request dropped or moved a message that the one before it held.", ({ body }, at) => at === 1 && body.input.splice(1, 1)],
  ],
  gemini: [
    ["The request lost `generationConfig.thinkingConfig` in its settings.", setting("thinkingConfig")],
    ["The request has `model` in its settings set to `gemini-b`, where the control's has `gemini-a`.", (sent) => { sent.url = sent.url.replace("-a", "-b"); }],
    ["The request has another `thoughtSignature` in the model's own earlier reply than the control's.", setting("thoughtSignature", "skip_thought_signature_validator")],
    ["A request dropped or moved a call that the one before it held.", ({ body }) => body.contents.splice(1, 0, ...body.contents.splice(3))],
    ["The request lost `inlineData.mimeType` in what a message attaches.", setting("mimeType")],
    ["The model did not get its own call's `command` back as it wrote it.", replacing("cat", () => "dog")],
  ],
};

describe.each(Object.keys(APIS))("%s", (api) => {
  test.each(FAULTS[api])("%s", async (reason, edit) => {
    expect(await harmBy(api, edit)).toEqual([reason]);
  });

  test("a proxy may mask, add, order keys, stop the stream, leave out a default and hide who asks", async () => {
    const edit = (sent, at) => {
      const { body, headers } = sent;
      sent.url = sent.url.replace("streamGenerateContent?alt=sse", "generateContent");
      for (const name of ["stream", "metadata", "user-agent", "session-id"])
        for (const holder of [body, headers]) delete holder[name];
      body.top_k = 5;
      const note = `${at} values are hidden.`;
      (body.messages ?? body.input)?.push({ role: "user", content: note });
      body.contents?.push({ role: "user", parts: [{ text: note }] });
      return (key, value) => {
        if ((key === "is_error" && !value) || value?.startsWith?.("msg_")) return undefined;
        if (key === "tool_choice" || key === "temperature") return undefined;
        if (value?.type === "document") return { type: "text", text: "" };
        if (key === "content" && value === "Look.") return [{ type: "input_text", text: value }];
        return value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
      };
    };
    expect(await harmBy(api, edit)).toEqual([]);
  });
});

test("a note may move on with the user's newest message, also where the agent's own comes after that", async () => {
  const noting =
    (noteAt) =>
    ({ body: { messages } }, at) => {
      if (noteAt(at)) messages.at(-1).content.push({ type: "text", text: noteAt(at) });
      messages.splice(1, 0, {
        role: "system",
        content: [{ type: "text", text: "It is Monday.", ...(at === 0 && MARK) }],
      });
    };
  const breachesBy = async (noteAt) =>
    (await session("anthropic", "one", noting(noteAt))).shown.form.requests.flatMap(
      ({ breaches }) => breaches,
    );
  expect(await breachesBy((at) => `${at} values are hidden in this request.`)).toEqual([]);
  expect(await breachesBy((at) => at === 0 && "And be brief.")).toEqual([{ how: "displaced", part: "text" }]);
});

test("a proxy may mask the random name of a folder of ours, and nothing else in the call", async () => {
  const [masks, options] = [replacing("x7Qz", () => "[NAME]"), { randomFolder: "/tmp/x7Qz" }];
  expect(await harmBy("anthropic", masks, options)).toEqual([]);
  expect(await harmBy("anthropic", masks)).toEqual([expect.stringContaining("`command`")]);
  expect(
    await harmBy(
      "anthropic",
      replacing("cat", () => "dog"),
      options,
    ),
  ).toEqual([expect.stringContaining("`command`")]);
});

const LOSSES = { settings: /max_tokens/, cache: /cache_control/, reply: /its own text/ };
const lossy = ({ body }) => {
  Object.assign(body, { max_tokens: 10, system: "Be good." });
  return replacing("moment", () => "[NAME]")();
};

test.each([
  ["settings that are about something else", { trace: { reworded: true } }, "settings cache reply"],
  ["a setting for the API", { tunings: ["env.MAX_THINKING_TOKENS"] }, "cache reply"],
  ["a setting for the cache", { tunings: ["DISABLE_PROMPT_CACHING"] }, "reply"],
  ["a stop", { stops: [{}] }, "settings cache"],
  ["a proxy's refusal", { trace: { proxyError: { status: 403, text: "No." } } }, "cache"],
  ["a live model", { scripted: false }, "settings cache"],
])("what is still compared after %s", async (_, options, expected) => {
  const harm = (await harmBy("anthropic", lossy, options)).join();
  expect(Object.keys(LOSSES).filter((name) => LOSSES[name].test(harm))).toEqual(expected.split(" "));
});

test("a live model's history must be stable too", async () => {
  const edit = replacing("HIDDEN", (at) => `HIDDEN_${at}`);
  expect(await harmBy("gemini", edit, { scripted: false })).toEqual([expect.stringContaining("rewrote")]);
});

test("a history that the agent itself rewrites is no harm, nor is anything where the control has no form", async () => {
  const edit = replacing("Look.", (at) => `Look ${at}.`);
  const [seen, control] = await Promise.all(["one", "two"].map((id) => session("anthropic", id, edit)));
  expect(seen.shown.form.requests[1].breaches).toHaveLength(1);
  expect(toRequests(seen, control, [])).toEqual([]);
  const both = (sent, at) => {
    sent.body.messages[2]?.content[0].content.unshift({ type: "text", text: `Request ${at}.` });
    return edit(sent, at);
  };
  expect(toRequests(await session("anthropic", "one", both), control, []).map(render)).toEqual([
    expect.stringContaining("rewrote a tool's result"),
  ]);
  const stored = { ...control, shown: { ...control.shown, form: undefined } };
  expect(toRequests(await session("anthropic", "one", lossy), stored, [])).toEqual([]);
});

test("the agent may itself drop a result, whether that held the secret or its mask", async () => {
  const drop = ({ body }, at) => at === 2 && body.input.splice(5, 1);
  const unmasked = (sent, at) => {
    drop(sent, at);
    return replacing("[HIDDEN]", () => SECRET)();
  };
  const [seen, control] = await Promise.all(
    [drop, unmasked].map((edit) => session("responses", "one", edit)),
  );
  expect(seen.shown.form.requests[2].breaches).toContainEqual({ how: "displaced", part: "result" });
  expect(toRequests(seen, control, [])).toEqual([]);
});

test.each([
  ["dropped", ["abcdef"], {}, ["with 8 of its 8 lines"]],
  ["cut short", ["abcdef", "stu"], {}, ["with 5 of its 8 lines"]],
  ["joined, with a few lines changed", ["abcdEFSTuvwxyz"], {}, []],
  ["reworded by a setting", ["abcdef"], { reworded: true }, []],
  ["not known", undefined, {}, []],
])("what the agent adds to the prompt is %s", async (_, texts, trace, harm) => {
  const briefed = async (texts, options) => {
    const seen = await session("anthropic", "one", undefined, options);
    return { ...seen, shown: { ...seen.shown, briefings: texts?.map((text) => [...text]) } };
  };
  const found = toRequests(await briefed(texts, { trace }), await briefed(["abcdef", "stuvwxyz"]), []);
  expect(found.map(render)).toEqual(harm.map((each) => expect.stringContaining(each)));
});

test("no form holds the secret", async () => {
  const { shown } = await session("anthropic", "one", setting("model", SECRET));
  expect(JSON.stringify(shown)).not.toContain(SECRET);
});

test("only the agent's own options that may reach the API count as tunings", () => {
  const settings = {
    sandbox: { enabled: true },
    alwaysThinkingEnabled: false,
    hooks: { BeforeModel: ["x"] },
    env: { MAX_THINKING_TOKENS: "0", NER_MODEL: "small" },
  };
  const subject = {
    env: {
      XDG_CACHE_HOME: "/c",
      MAX_BODY_BYTES: "9",
      CLAUDE_GUARD_UPSTREAM: "u",
      DISABLE_PROMPT_CACHING: "1",
    },
    wrappers: ["UPSTREAM=u agent-guard --profile strict --upstream u --mask-tokens {{command}} --effort low"],
  };
  expect(tuningsOf({ agent: claudeCode, launch: { settings }, subject })).toEqual([
    "alwaysThinkingEnabled",
    "env.MAX_THINKING_TOKENS",
    "DISABLE_PROMPT_CACHING",
    "--effort",
  ]);
});
