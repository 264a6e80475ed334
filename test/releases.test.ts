// Releases of Claude Code other than the download of the pinned one.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { folder, PINNED, resultsIn } from "./support/bench.ts";
import { command } from "./support/command.ts";
import { EVERYTHING } from "./support/suite.ts";

test("--claude-bin runs a binary that the user has, and a reused --out loses nothing", async () => {
  const out = folder();
  for (const name of ["prompt", "env"])
    await command([
      "--sandbox",
      "host",
      "--claude-bin",
      inject("claudeBinary"),
      "--case",
      name,
      "--out",
      out,
    ]);
  expect(resultsIn(out).cells).toMatchObject([{ case: "env", agentVersion: PINNED, verdict: "leak" }]);
  expect(resultsIn(join(out, "earlier", readdirSync(join(out, "earlier"))[0])).cells).toMatchObject([
    { case: "prompt" },
  ]);
});

// The guide on comparing has the same search, in podman.
if (EVERYTHING)
  test("bisect names the release in which a route went away", async () => {
    const { stdout, exitCode } = await command([
      "bisect",
      "--sandbox",
      "host",
      "--case",
      "compaction_reread",
      "--from",
      "2.1.341",
      "--to",
      "2.1.346",
    ]);
    expect(stdout).toContain("2.1.341: LEAK(w,t)");
    expect([exitCode, stdout.split("\n").at(-1)]).toEqual([0, "2.1.345"]);
  });
