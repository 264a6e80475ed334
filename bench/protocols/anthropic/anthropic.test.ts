import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { folder } from "../../../test/support/bench.ts";
import { SEEDED } from "../../../test/support/random.ts";
import { serve } from "../../../test/support/upstream.ts";
import { liveResponder } from "../live.ts";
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
    const env = { BENCH_AUTH: "oauth:a", ANTHROPIC_API_KEY: "b", CLAUDE_CODE_OAUTH_TOKEN: "c", HOME };
    const found = [];
    for (const name of Object.keys(env)) {
      const { kind, value } = await findCredential(env);
      found.push(`${kind} ${value}`);
      delete env[name];
    }
    expect(found).toEqual(["oauth a", "apikey b", "oauth c", "oauth from-file"]);
    expect(readFileSync(join(HOME, ".claude/.credentials.json"))).toEqual(before);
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
  async function through(handle) {
    const upstream = await serve(handle);
    const respond = liveResponder(anthropic, new URL(`${upstream.url}/gateway`), {
      kind: "apikey",
      value: "made-up-key",
    });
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
