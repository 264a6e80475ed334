// A run with two protocols. The second, and its agent, are made up here.
import { expect, test, vi } from "vitest";
import { resolveOptions } from "../../bench/options/config.ts";
import { makePlan } from "../../bench/plan/plan.ts";
import { connectLive } from "../../bench/run/live.ts";
import { PINNED } from "../support/bench.ts";
import { serve } from "../support/upstream.ts";

vi.mock("../../bench/agents/registry.ts", async (original) => {
  const real = await original();
  const { protocol } = real.opencode;
  const live = {
    ...protocol.live,
    defaultUpstream: "https://other.invalid",
    defaultModel: "other-1",
    ownsModel: (name) => name.startsWith("other-"),
    findCredential: async (env) => ({
      kind: "apikey",
      value: env.OTHER_KEY,
      source: "OTHER_KEY",
      headers: { "x-other-key": env.OTHER_KEY },
    }),
    credentialHeaders: ["x-other-key"],
  };
  return { ...real, other: { ...real.opencode, name: "other", protocol: { ...protocol, live } } };
});

const BOTH = { agents: ["claude-code", "other"], claudeVersions: [PINNED], cases: ["env"] };
const { signal } = new AbortController();

test.each([
  [{ live: true }, ["claude-code claude-haiku-4-5", "other other-1"]],
  [{ models: ["scripted", "other-2"] }, ["claude-code scripted", "other scripted", "other other-2"]],
])("with %j, no vendor's model is asked of the other's API", async (options, expected) => {
  const { cells } = await makePlan(resolveOptions({ ...BOTH, ...options }), signal);
  expect(cells.map(({ release, model }) => `${release.agent.name} ${model}`)).toEqual(expected);
});

test("only a protocol with a live model needs a credential, and one --upstream cannot serve two", () => {
  const { upstreams } = resolveOptions({ ...BOTH, models: ["scripted", "other-2"] });
  expect([...upstreams.values()].map(String)).toEqual(["https://other.invalid/"]);
  expect(() => resolveOptions({ ...BOTH, live: true, upstream: "http://127.0.0.1:1" })).toThrow(
    "would get the credential of each",
  );
  expect(() => resolveOptions({ ...BOTH, models: ["other-2"] })).toThrow("names no model for claude-code");
});

test.each([
  ["claude-code", "https://other.invalid/v1"],
  ["other", "https://API.anthropic.com.:8443"],
])("the credential of %s does not go to %s, another vendor's host", (agent, upstream) => {
  expect(() => resolveOptions({ agents: [agent], live: true, upstream })).toThrow(
    "another vendor's credential",
  );
});

test("each credential goes to its own upstream alone", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "made-up-first");
  vi.stubEnv("OTHER_KEY", "made-up-second");
  const protocols = [...resolveOptions({ ...BOTH, live: true }).upstreams.keys()];
  const servers = await Promise.all(protocols.map(() => serve((_, response) => response.end())));
  const live = await connectLive(
    { upstreams: new Map(protocols.map((each, at) => [each, new URL(servers[at].url)])), given: new Set() },
    () => {},
  );
  for (const { respond } of live.values()) {
    const front = await serve((request, response) => respond(request, response, signal));
    await fetch(`${front.url}/v1/messages`, { method: "POST", body: "{}" });
  }
  expect(servers.map(({ requests }) => JSON.stringify(requests).match(/x-[\w-]+":"made-up-\w+/g))).toEqual([
    ['x-api-key":"made-up-first'],
    ['x-other-key":"made-up-second'],
  ]);
});
