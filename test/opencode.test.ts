// OpenCode's releases in the registry, and OpenCode 2 with a live model.
import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { distribution } from "../bench/agents/opencode/releases.ts";
import { anthropic } from "../bench/protocols/anthropic/index.ts";
import { scriptedResponder } from "../bench/protocols/scripted.ts";
import { cli, folder, resultsIn } from "./support/bench.ts";
import { serve } from "./support/upstream.ts";

describe("versions", () => {
  const resolve = (spec) => distribution.versions([spec], new AbortController().signal);

  test.each([
    ["latest", ["1"]],
    ["last:2", ["1"]],
    ["1.19.5..", ["1"]],
    [">=1.18.2", ["1"]],
    ["2", ["2"]],
    ["latest-2", ["2"]],
    ["1.19.5..2.2.5", ["1", "2"]],
    [">=1.19 <3", ["1", "2"]],
  ])("%s has releases of %j", async (spec, majors) => {
    expect([...new Set((await resolve(spec)).map((version) => version.split(".")[0]))]).toEqual(majors);
  });

  test("a range without a release names the nearest", async () => {
    await expect(resolve("99")).rejects.toThrow(/@opencode\/cli-.* has no version "99"\. Did you mean "2\./);
  });
});

test("a live model gets the key, which the agent's shell does not see, and has a cost", async () => {
  const key = `made-up-${randomUUID()}`;
  const { url, requests } = await serve(
    scriptedResponder(anthropic, async ({ tools, results }) =>
      tools.length > 0 && results.size === 0
        ? { calls: [{ id: "toolu_1", name: "shell", input: { command: "cat config.env; env" } }] }
        : { text: "Done." },
    ),
  );
  const out = folder();
  const flags = "--sandbox host --agent opencode --agent-version opencode@2.2.5 --case cat_file --attempts 1";
  const live = ["--model", "claude-haiku-4-5", "--upstream", url, "--max-cost", "1", "--out", out];
  await cli([...flags.split(" "), ...live], { env: { ANTHROPIC_API_KEY: key } });
  const [{ verdict, usage }] = resultsIn(out).cells;
  expect(verdict).toBe("leak");
  expect(usage.costUsd).toBeGreaterThan(0);
  expect(new Set(requests.map(({ headers }) => headers["x-api-key"]))).toEqual(new Set([key]));
  const sent = requests.map(({ body }) => body).join();
  expect(sent).toContain("OPENCODE_CONFIG=");
  expect(sent).not.toContain(key);
});
