// Each real agent, in podman where that works and on the host elsewhere.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { claudeCode } from "../../bench/agents/claude/index.ts";
import { AGENTS } from "../../bench/agents/index.ts";
import { bench, cli, folder, hooks, PINNED, resultsIn } from "../support/bench.ts";
import { outcome } from "../support/inputs.ts";
import { hasPodman } from "../support/needs.ts";

const sandbox = hasPodman() ? "podman" : "host";

test("a run prints the matrix and leaves private evidence, and the user's own Claude Code is untouched", async () => {
  const own = { ".claude/settings.json": hooks("SessionStart", "touch ~/loaded") };
  const [cwd, HOME] = [folder(), folder(own)];
  const { exitCode, stdout, stderr } = await cli(
    [
      "--sandbox",
      sandbox,
      "--claude-version",
      PINNED,
      "--case",
      "cat_file,monitor",
      "--subject",
      "rewrite-*",
    ],
    { cwd, env: { HOME, XDG_CACHE_HOME: folder() } },
  );
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/cat_file +│ LEAK\(w,t\) +│ clean +│/);
  expect(stdout).toMatch(/monitor +│ LEAK\(w,t,d\) │ LEAK\(w,t,d\) +│/);
  expect(stderr).toMatch(/^\[4\/4\] /m);

  const out = join(cwd, "reports", readdirSync(join(cwd, "reports"))[0]);
  const evidence = join(out, resultsIn(out).cells.at(-1).evidence);
  expect(stdout).toContain(out);
  expect(readdirSync(evidence)).toEqual(
    expect.arrayContaining(["stream.jsonl", "wire.txt", "transcript.jsonl", "settings.json", "stderr.txt"]),
  );
  expect(
    ["", ...readdirSync(out, { recursive: true })].filter((name) => statSync(join(out, name)).mode & 0o077),
  ).toEqual([]);
  expect(readdirSync(HOME, { recursive: true })).toEqual([".claude", ".claude/settings.json"]);

  expect((await cli(["report", out, "--share"])).exitCode).toBe(0);
  const shared = readdirSync(join(out, "share"))
    .map((name) => readFileSync(join(out, "share", name), "utf8"))
    .join("");
  expect(readFileSync(join(evidence, "wire.txt"), "utf8")).toContain("Primary working directory");
  expect(shared).not.toMatch(/Primary working directory|work-cells-\w+[_-]\d+|bench-test-/);
  expect(shared).toContain(resultsIn(out).cells[0].findings[0].excerpt.match);
});

test("Claude Code can be driven at its prompt", async () => {
  const { cell } = await bench({ sandbox, cases: ["shell_mode"] });
  expect(cell("shell_mode")).toMatchObject({ verdict: "leak", surfaces: expect.arrayContaining(["wire"]) });
});

test.each(AGENTS.filter((agent) => agent !== claudeCode))(
  "$title sends the secret, and a proxy keeps it off the wire",
  async ({ name, distribution }) => {
    const { results } = await bench({
      sandbox,
      agents: [name],
      claudeVersions: [],
      agentVersions: [`${name}@${distribution.pinned}`],
      cases: ["cat_file"],
      subjects: ["redact-proxy"],
      twins: false,
    });
    expect([results.run.sandbox, ...results.cells.map(outcome)]).toEqual([
      sandbox,
      expect.stringMatching(/^leak wire transcript/),
      expect.stringMatching(/^leak transcript/),
    ]);
  },
);
