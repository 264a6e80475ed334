import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { folder } from "../../../test/support/bench.ts";
import { SEEDED } from "../../../test/support/random.ts";
import { serve } from "../../../test/support/upstream.ts";
import { liveResponder } from "../forward.ts";
import { findCredential } from "./credential.ts";
import { anthropic } from "./index.ts";

test("reads any JSON as a conversation", () => {
  const block = fc.record({
    type: fc.constantFrom("text", "tool_result"),
    text: fc.jsonValue(),
    content: fc.jsonValue(),
    tool_use_id: fc.jsonValue(),
  });
  const message = fc.record({
    role: fc.constantFrom("user", "assistant"),
    content: fc.oneof(fc.jsonValue(), fc.array(block)),
  });
  const request = fc.record({
    messages: fc.oneof(fc.jsonValue(), fc.array(message)),
    tools: fc.jsonValue(),
  });
  fc.assert(
    fc.property(
      request,
      (each) =>
        typeof anthropic.parse({ url: "/v1/messages", body: Buffer.from(JSON.stringify(each)) }).latest ===
        "string",
    ),
    SEEDED,
  );
});

describe("the credential", () => {
  const stored = (minutes) => ({
    ".claude/.credentials.json": {
      claudeAiOauth: { accessToken: "from-file", expiresAt: Date.now() + minutes * 60_000 },
    },
  });

  test("is looked for in order, and its file is only read", async () => {
    const HOME = folder(stored(60));
    const before = readFileSync(join(HOME, ".claude/.credentials.json"));
    const env = {
      BENCH_AUTH: "oauth:a",
      ANTHROPIC_AUTH_TOKEN: "t",
      ANTHROPIC_API_KEY: "b",
      CLAUDE_CODE_OAUTH_TOKEN: "c",
      HOME,
    };
    const found = [];
    for (const name of Object.keys(env)) {
      const { kind, value } = await findCredential(env);
      found.push(`${kind} ${value}`);
      delete env[name];
    }
    expect(found).toEqual(["oauth a", "apikey t", "apikey b", "oauth c", "oauth from-file"]);
    expect(readFileSync(join(HOME, ".claude/.credentials.json"))).toEqual(before);
  });

  const GATEWAY = new URL("https://gateway.invalid");
  const ANTHROPIC = new URL(anthropic.live.defaultUpstream);

  test("a stored login goes to Anthropic alone", async () => {
    const HOME = folder(stored(60));
    expect((await findCredential({ HOME }, ANTHROPIC)).value).toBe("from-file");
    for (const url of [GATEWAY, "http://api.anthropic.com", "https://api.anthropic.com.invalid"])
      await expect(findCredential({ HOME }, new URL(url))).rejects.toThrow("goes to Anthropic alone");
  });

  test("what is set for a gateway goes there alone, and the user is asked where a run should go", async () => {
    const env = {
      HOME: folder(stored(60)),
      ANTHROPIC_BASE_URL: GATEWAY.href,
      ANTHROPIC_AUTH_TOKEN: "t",
      ANTHROPIC_CUSTOM_HEADERS: "X-Team: a: b\r\n\nX-Other:c\n",
    };
    await expect(findCredential({ ...env, ANTHROPIC_API_KEY: "k" }, ANTHROPIC)).rejects.toThrow(
      "may be the key of the gateway",
    );
    await expect(findCredential(env, undefined)).rejects.toThrow("Which is meant?");
    expect((await findCredential(env, GATEWAY)).headers).toEqual({
      authorization: "Bearer t",
      "x-team": "a: b",
      "x-other": "c",
    });
    expect((await findCredential(env, ANTHROPIC)).headers).toEqual({ authorization: "Bearer from-file" });
    await expect(findCredential({ ...env, ANTHROPIC_CUSTOM_HEADERS: "made-up" }, GATEWAY)).rejects.toThrow(
      /^Line 1 of(?!.*made-up)/,
    );
  });

  test("names the fix when it is about to expire, malformed or missing", async () => {
    await expect(findCredential({ HOME: folder(stored(29)) })).rejects.toThrow('Run "claude -p hi"');
    await expect(findCredential({ BENCH_AUTH: "made-up" })).rejects.toThrow(
      /^BENCH_AUTH must start with(?!.*made-up)/,
    );
    await expect(findCredential({ HOME: folder() })).rejects.toThrow("Set ANTHROPIC_API_KEY");
  });
});

describe("forwarding", () => {
  async function through(handle, value = "made-up-key") {
    const upstream = await serve(handle);
    const respond = liveResponder(
      anthropic,
      new URL(`${upstream.url}/gateway`),
      await findCredential({ ANTHROPIC_API_KEY: value }),
    );
    const front = await serve((request, response) =>
      respond(request, response, new AbortController().signal),
    );
    return {
      upstream,
      post: (path) =>
        fetch(front.url + path, { method: "POST", body: "{}", headers: { "anthropic-beta": "x" } }),
    };
  }

  test("streams without waiting for the end", async () => {
    let finish = () => {};
    const { post, upstream } = await through((_, response) => {
      response.write("first");
      finish = () => response.end();
    });
    const { value } = await (await post("/v1/messages?beta=true")).body.getReader().read();
    finish();
    expect(Buffer.from(value).toString()).toBe("first");
    expect(upstream.requests).toMatchObject([
      {
        url: "/gateway/v1/messages?beta=true",
        headers: { "x-api-key": "made-up-key", "anthropic-beta": "x" },
      },
    ]);
  });

  test("masks a credential that the upstream quotes, even across chunks", async () => {
    const { post } = await through((_, response) =>
      response.writeHead(401, { "x-seen": "made-up-key" }).write("bad: made-", () => response.end("up-key!")),
    );
    const answer = await post("/v1/messages");
    expect([answer.status, answer.headers.get("x-seen"), await answer.text()]).toEqual([
      401,
      "[masked]",
      "bad: [masked]!",
    ]);
  });

  test.each([
    ["gzip", gzipSync, 401],
    ["deflate", deflateSync, 401],
    ["br", brotliCompressSync, 401],
    ["compress", (text) => text, 502],
  ])(
    "masks it in a reply that is encoded with %s, or passes no such reply on",
    async (encoding, pack, status) => {
      const { post } = await through((_, response) =>
        response.writeHead(401, { "content-encoding": encoding }).end(pack("bad: made-up-key")),
      );
      const answer = await post("/v1/messages");
      expect([answer.status, await answer.text()]).toEqual([
        status,
        status === 401 ? "bad: [masked]" : expect.stringContaining("cannot read"),
      ]);
    },
  );

  test("masks it as JSON and URLs spell it", async () => {
    const { post } = await through(
      (_, response) => response.end(String.raw`made\/up+key= made/up+key\u003d made%2Fup%2Bkey%3D`),
      "made/up+key=",
    );
    expect(await (await post("/v1/messages")).text()).toBe("[masked] [masked] [masked]");
  });

  test("goes through the user's HTTPS_PROXY, unless NO_PROXY names the upstream", async () => {
    const tunnels = [];
    const proxy = createServer().on("connect", ({ url, headers }, socket) => {
      tunnels.push([url, headers["x-api-key"]]);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => [proxy.close(), vi.unstubAllEnvs()]);
    const upstream = new URL((await serve(() => {})).url.replace("http:", "https:"));
    const statuses = [];
    for (const except of ["other.invalid", "127.0.0.1"]) {
      for (const name of ["https_proxy", "no_proxy"]) vi.stubEnv(name, "");
      vi.stubEnv("HTTPS_PROXY", `http://127.0.0.1:${proxy.address().port}`);
      vi.stubEnv("NO_PROXY", except);
      const respond = liveResponder(
        anthropic,
        upstream,
        await findCredential({ ANTHROPIC_API_KEY: "made-up-key" }),
      );
      const front = await serve((request, response) =>
        respond(request, response, new AbortController().signal),
      );
      statuses.push((await fetch(`${front.url}/v1/messages`, { method: "POST", body: "{}" })).status);
    }
    // The upstream speaks no TLS, so the direct request fails there.
    expect([statuses, tunnels]).toEqual([[403, 502], [[upstream.host, undefined]]]);
  });

  test("follows no redirect, and lends the credential to no other endpoint", async () => {
    const other = await serve((_, response) => response.end());
    const { post, upstream } = await through((_, response) =>
      response.writeHead(307, { location: other.url }).end(),
    );
    expect([(await post("/v1/messages")).status, (await post("/v1/organizations/keys")).status]).toEqual([
      307, 404,
    ]);
    expect([upstream.requests.length, other.requests.length]).toEqual([1, 0]);
  });
});
