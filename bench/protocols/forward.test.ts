// What the forwarder makes of each API's answers, from an upstream on loopback.
import { constants, gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { serve, sse } from "../../test/support/upstream.ts";
import { anthropic } from "./anthropic/index.ts";
import { liveResponder } from "./forward.ts";
import { geminiApi } from "./gemini/index.ts";
import { openaiResponses } from "./openai-responses/index.ts";
import { priceNotice, priceOf } from "./prices.ts";

const APIS = {
  anthropic: [anthropic, "/v1/messages", "claude-haiku-4-5"],
  openai: [openaiResponses, "/v1/responses", "gpt-5"],
  gemini: [geminiApi, "/v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse"],
};
const CREDENTIAL = { kind: "apikey", value: "made-up-key", source: "KEY", headers: {} };

async function through(api, handle, base = (url) => url) {
  const [protocol, usualPath, model] = APIS[api];
  const upstream = await serve(handle);
  const forward = liveResponder(protocol, new URL(base(upstream.url)), CREDENTIAL);
  let exchange = Promise.resolve();
  const front = await serve((request, response) => {
    exchange = forward(request, response, new AbortController().signal);
  });
  const send = (path = usualPath, signal = null) =>
    fetch(front.url + path, { method: "POST", body: JSON.stringify({ model }).padEnd(3000), signal });
  async function ask(path) {
    const answer = await send(path);
    const text = await answer.text().catch(() => "cut");
    return { status: answer.status, text, ...(await exchange) };
  }
  return { ask, send, exchange: () => exchange, paths: () => upstream.requests.map(({ url }) => url) };
}

const ask = async (api, handle) => (await through(api, handle)).ask();
const sends =
  (body, status = 200) =>
  (_, response) =>
    response.writeHead(status).end(typeof body === "string" ? body : JSON.stringify(body));
const cuts = (body) => (_, response) => response.write(body, () => response.destroy());

const START = {
  type: "message_start",
  message: {
    usage: {
      input_tokens: 1000,
      cache_read_input_tokens: 10_000,
      cache_creation_input_tokens: 3000,
      cache_creation: { ephemeral_1h_input_tokens: 1000 },
      output_tokens: 1,
    },
  },
};
const TEXT = { type: "content_block_delta", delta: { type: "text_delta", text: "word ".repeat(60) } };
const stop = (stop_reason) => ({
  type: "message_delta",
  delta: { stop_reason },
  usage: { input_tokens: 0, cache_read_input_tokens: null, output_tokens: 200 },
});
const RESPONSE = {
  output: [{ type: "message", content: [{ type: "output_text", text: "Hi." }] }],
  usage: { input_tokens: 14_000, input_tokens_details: { cached_tokens: 10_000 }, output_tokens: 200 },
};
const candidate = (finishReason) => ({
  candidates: [{ content: { parts: [{ text: "Hi." }] }, finishReason }],
  usageMetadata: {
    promptTokenCount: 14_000,
    cachedContentTokenCount: 10_000,
    candidatesTokenCount: 50,
    thoughtsTokenCount: 150,
  },
});

describe("usage", () => {
  const message = { type: "message", content: [{}], usage: { ...START.message.usage, output_tokens: 200 } };
  // Each price is worked out from the vendor's rates for a million tokens.
  const haiku = 1000 * 1 + 10_000 * 0.1 + 2000 * 1.25 + 1000 * 2 + 200 * 5;
  const gpt = 4000 * 1.25 + 10_000 * 0.125 + 200 * 10;
  const flash = 4000 * 0.3 + 10_000 * 0.03 + 200 * 2.5;

  test.each([
    ["anthropic", "a stream", sse(START, TEXT, stop("end_turn")), haiku],
    ["anthropic", "a document", JSON.stringify(message), haiku],
    [
      "openai",
      "a stream",
      sse({ delta: "Hi.", type: "d" }, { type: "response.completed", response: RESPONSE }),
      gpt,
    ],
    ["openai", "a document", JSON.stringify(RESPONSE), gpt],
    ["gemini", "a stream", sse(candidate(), candidate("STOP")).replaceAll("\n", "\r\n"), flash],
    ["gemini", "a list", JSON.stringify([candidate(), candidate("STOP")], null, 2), flash],
  ])("of %s is read from %s, plain or compressed, and in pieces", async (api, _, body, millionths) => {
    for (const encoding of ["identity", "gzip"]) {
      const bytes = encoding === "gzip" ? gzipSync(body) : Buffer.from(body);
      const exchange = await ask(api, async (_, response) => {
        response.writeHead(200, { "content-encoding": encoding });
        for (let at = 0; at < bytes.length; at += 40)
          await new Promise((resolve) => response.write(bytes.subarray(at, at + 40), resolve));
        response.end();
      });
      expect(exchange).toEqual({
        status: 200,
        text: body,
        isAnswered: true,
        rejectsKey: false,
        usage: { inputTokens: 14_000, outputTokens: 200, costUsd: expect.closeTo(millionths / 1e6, 9) },
      });
    }
  });

  test("of a cut stream is what it told, or else what its bytes suggest", async () => {
    const compressed = await ask("anthropic", (_, response) => {
      response.writeHead(200, { "content-encoding": "gzip" });
      cuts(gzipSync(sse(START, TEXT), { finishFlush: constants.Z_SYNC_FLUSH }))(_, response);
    });
    expect(compressed).toMatchObject({
      text: "cut",
      usage: { inputTokens: 14_000, outputTokens: 111, estimated: true },
    });
    const untold = await ask(
      "openai",
      cuts(sse({ type: "response.output_text.delta", delta: "x".repeat(298) })),
    );
    expect(untold.usage).toMatchObject({ inputTokens: 1000, outputTokens: 100, estimated: true });
  });

  test("counts a reply that its client left, which is no failure of the upstream", async () => {
    const { send, exchange } = await through("anthropic", (_, response) => response.write(sse(START)));
    const leaving = new AbortController();
    await (await send(undefined, leaving.signal)).body.getReader().read();
    leaving.abort();
    expect(await exchange()).toMatchObject({
      failure: undefined,
      isAnswered: false,
      usage: { inputTokens: 14_000 },
    });
  });

  test("is nothing for an HTTP error, an upstream that is not there, or a token count", async () => {
    const free = { inputTokens: 0, outputTokens: 0, costUsd: 0 };
    expect((await ask("anthropic", sends({}, 529))).usage).toEqual(free);
    const noTls = await through("anthropic", sends({}), (url) => url.replace("http:", "https:"));
    expect(await noTls.ask()).toMatchObject({
      status: 502,
      failure: expect.stringContaining("cannot be reached"),
      usage: free,
    });
    const counting = await through("anthropic", sends({ input_tokens: 5 }));
    expect(await counting.ask("/v1/messages/count_tokens")).toEqual({
      status: 200,
      text: '{"input_tokens":5}',
    });
  });

  test.each([
    [["claude-haiku-4-5"], 0.6, false],
    [["anthropic/claude-haiku-4-5"], 0.6, false],
    [["us.anthropic.claude-haiku-4-5-20251001-v1:0"], 0.6, false],
    [["our-alias", "claude-haiku-4-5"], 0.6, false],
    [["claude-haiku-4-5", "claude-opus-4-5"], 3, false],
    [["our-alias", ""], 9, true],
    [["gemma-3"], 9, true],
    [["gpt-99-pro"], 21, true],
  ])("100,000 tokens each way with %j cost $%d", (models, cost, isGuess) => {
    expect(priceOf({ models, tokens: { input: 1e5, output: 1e5 } })).toEqual({
      costUsd: expect.closeTo(cost),
      isGuess,
    });
  });

  test("a premium tier, or counts that do not add up, never make it cheaper", () => {
    const price = (tokens, isPremium) => priceOf({ models: ["claude-opus-4-5"], tokens, isPremium }).costUsd;
    expect(price({ input: 1e6, output: 0 }, true)).toBeCloseTo(30);
    expect(price({ input: 1, output: 0, cacheRead: 1e6, longCacheWrite: 1e6 })).toBeCloseTo(10.5);
    expect([priceNotice("claude-opus-4-5"), priceNotice("ours")]).toEqual([
      undefined,
      expect.stringContaining("$15 in"),
    ]);
  });
});

describe("a failure", () => {
  const refusing = { output: [{ content: [{ type: "refusal", refusal: "No." }] }] };
  const incomplete = (reason) =>
    sse({ type: "response.incomplete", response: { incomplete_details: { reason } } });

  test.each([
    ["anthropic", sends({ error: { message: "Blocked by policy" } }, 400), "HTTP 400: Blocked by policy"],
    ["anthropic", sends("<h1>Bad gateway</h1>", 502), "HTTP 502: <h1>Bad gateway"],
    ["anthropic", sends("<h1>Log in</h1>"), "before it was complete"],
    ["anthropic", sends(sse(START, TEXT)), "before it was complete"],
    [
      "anthropic",
      sends(sse(START, { type: "error", error: { message: "Overloaded" } })),
      "error: Overloaded",
    ],
    ["anthropic", sends(sse(START, stop("refusal"))), "stop reason refusal"],
    ["anthropic", sends({ type: "message", stop_reason: "refusal" }), "stop reason refusal"],
    ["anthropic", cuts(sse(START)), "cut the connection"],
    ["anthropic", (_, response) => response.destroy(), "gave no answer"],
    [
      "anthropic",
      (_, response) => response.writeHead(200, { "content-encoding": "gzip" }).end("plain"),
      "cannot be read",
    ],
    ["openai", sends(sse({ type: "error", message: "Busy" })), "error: Busy"],
    [
      "openai",
      sends(sse({ type: "response.failed", response: { error: { message: "Flagged" } } })),
      "error: Flagged",
    ],
    ["openai", sends(incomplete("content_filter")), "stop reason content_filter"],
    ["openai", sends(sse({ type: "response.completed", response: refusing })), "stop reason refusal"],
    ["gemini", sends(sse(candidate("SAFETY"))), "stop reason SAFETY"],
    ["gemini", sends(sse({ promptFeedback: { blockReason: "PROHIBITED_CONTENT" } })), "PROHIBITED_CONTENT"],
    ["gemini", sends(sse(candidate(), { error: { message: "Internal" } })), "error: Internal"],
    ["gemini", sends(sse(candidate())), "before it was complete"],
  ])("of %s is told (%#)", async (api, handle, clause) => {
    expect(await ask(api, handle)).toMatchObject({
      failure: expect.stringContaining(clause),
      isAnswered: false,
      rejectsKey: false,
    });
  });

  test.each([
    ["anthropic", sends(sse(START, TEXT, stop("max_tokens"))), "max_tokens"],
    ["anthropic", sends(sse(START, stop("end_turn"))), "empty reply"],
    ["anthropic", sends({ type: "message", content: [{ type: "text", text: "\n" }] }), "empty reply"],
    [
      "anthropic",
      sends({ type: "message", content: [{ type: "thinking", thinking: "Hm." }] }),
      "empty reply",
    ],
    ["openai", sends({ output: [{ type: "reasoning" }, { type: "message", content: [] }] }), "empty reply"],
    [
      "gemini",
      sends({ candidates: [{ content: { parts: [{ text: "Hm.", thought: true }] }, finishReason: "STOP" }] }),
      "empty reply",
    ],
    ["anthropic", cuts(sse(START, TEXT, stop("end_turn"))), "cut the connection"],
    ["openai", sends(incomplete("max_output_tokens")), "max_output_tokens"],
    ["gemini", sends(sse(candidate("MAX_TOKENS"))), "MAX_TOKENS"],
  ])("is not what a reply of %s is that is only odd (%#)", async (api, handle, clause) => {
    expect(await ask(api, handle)).toMatchObject({
      failure: undefined,
      oddity: expect.stringContaining(clause),
    });
  });

  test.each([
    ["anthropic", sse(START, TEXT, stop("end_turn"))],
    [
      "anthropic",
      sse({ type: "content_block_start", content_block: { type: "tool_use" } }, stop("tool_use")),
    ],
    ["openai", RESPONSE],
    ["openai", { output: [{ type: "function_call" }] }],
    ["gemini", candidate("STOP")],
    ["gemini", { candidates: [{ content: { parts: [{ functionCall: {} }] }, finishReason: "STOP" }] }],
  ])("or an oddity is not what words or a call from %s are (%#)", async (api, body) => {
    expect(await ask(api, sends(body))).toMatchObject({ isAnswered: true, oddity: undefined });
  });

  test.each([
    [sse({ type: "ping" }), "was silent for 5 s, until the request was given up"],
    [": still here\n\n", "was silent for 5 s, until the request was given up"],
    [sse(TEXT), undefined],
  ])("to go on is not hidden by keeping the connection open (%#)", async (late, oddity) => {
    vi.useFakeTimers({ toFake: ["performance"] });
    onTestFinished(() => vi.useRealTimers());
    let stream = { write(_) {} };
    const { send, exchange } = await through("anthropic", (_, response) => {
      stream = response;
      response.write(sse(START));
    });
    const body = (await send()).body.getReader();
    await body.read();
    vi.advanceTimersByTime(5000);
    stream.write(late);
    await body.read();
    await body.cancel();
    expect(await exchange()).toMatchObject({ oddity });
  });

  test("does not quote the credential, however the upstream escapes it", async () => {
    const { failure } = await ask(
      "openai",
      sends(String.raw`{"error":{"message":"Not made\u002dup-key"}}`, 400),
    );
    expect(failure).toBe("answered with HTTP 400: Not [masked]");
  });

  test.each([
    ["anthropic", 401, "invalid x-api-key", true],
    ["openai", 401, "Incorrect API key provided", true],
    ["anthropic", 403, "Request not allowed", false],
    ["gemini", 400, "API key not valid. Please pass a valid API key.", true],
    ["gemini", 400, "API key expired. Please renew the API key.", true],
    ["gemini", 403, "Your API key was reported as leaked.", true],
    ["gemini", 400, "User location is not supported", false],
  ])("of %s with HTTP %i and %j rejects the key: %s", async (api, status, message, rejectsKey) => {
    expect(await ask(api, sends({ error: { message } }, status))).toMatchObject({ rejectsKey });
  });
});

describe("a gateway's path", () => {
  const GEMINI = APIS.gemini[1];
  const servesOnly = (path) => (request, response) =>
    response.writeHead(request.url === path ? 200 : 404).end(request.url);

  test.each([
    ["openai", "", "/v1/responses"],
    ["openai", "/v1", "/v1/responses"],
    ["openai", "/v1/", "/v1/responses"],
    ["openai", "/team/openai/v1", "/team/openai/v1/responses"],
    ["openai", "/team", "/team/v1/responses"],
    ["anthropic", "/", "/v1/messages"],
    ["anthropic", "/team/", "/team/v1/messages"],
    ["anthropic", "/team/v1", "/team/v1/v1/messages"],
    ["gemini", "/team/", `/team${GEMINI}`],
  ])("for %s, %j leads to %s at once", async (api, base, path) => {
    const { ask, paths } = await through(api, servesOnly(path), (url) => url + base);
    await ask();
    expect(paths()).toEqual([path]);
  });

  test("in OPENAI_BASE_URL is read as OpenAI's clients read it", async () => {
    onTestFinished(() => vi.unstubAllEnvs());
    const { ask, paths } = await through("openai", servesOnly("/v1/team/openai/responses"), (url) => {
      vi.stubEnv("OPENAI_BASE_URL", `${url}/v1/team/openai/`);
      return `${url}/v1/team/openai`;
    });
    await ask();
    expect(paths()).toEqual(["/v1/team/openai/responses"]);
  });

  test.each([
    ["openai", "", "/v1/responses", "/responses"],
    ["openai", "/team", "/team/v1/responses", "/team/responses"],
    ["openai", "/v2", "/v2/responses", "/v2/v1/responses"],
    ["anthropic", "/v1", "/v1/v1/messages", "/v1/messages"],
    ["gemini", "/v1beta", `/v1beta${GEMINI}`, GEMINI],
  ])("for %s, %j leads past a missing %s to %s, and stays there", async (api, base, missing, path) => {
    const { ask, paths } = await through(api, servesOnly(path), (url) => url + base);
    expect([(await ask()).status, (await ask()).status]).toEqual([200, 200]);
    expect(paths()).toEqual([missing, path, path]);
  });

  test.each([
    [404, {}],
    [200, { "content-type": "text/html" }],
  ])(
    "that leads nowhere else (%i, %j) gives its own 404, which may be about the model",
    async (status, headers) => {
      const { ask } = await through(
        "openai",
        ({ url }, response) =>
          (url === "/v1/responses" ? response.writeHead(404) : response.writeHead(status, headers)).end(url),
        (url) => `${url}/v1`,
      );
      expect(await ask()).toMatchObject({ status: 404, text: "/v1/responses" });
    },
  );

  test("that has served a reply is not left for a 404", async () => {
    const statuses = [200, 404];
    const { ask, paths } = await through("openai", (_, response) =>
      response.writeHead(statuses.shift()).end(),
    );
    await ask();
    await ask();
    expect(paths()).toEqual(["/v1/responses", "/v1/responses"]);
  });
});
