// What OpenCode 2 does differently.
import { expect, test } from "vitest";
import { outcomeOf } from "../../bench/core/labels.ts";
import { hasPodman } from "../support/needs.ts";
import { canRun, table } from "../support/replay/table.ts";

const version2 = { agents: ["opencode"], claudeVersions: [], agentVersions: ["opencode@2.2.5"] };

// subjects.test.ts runs the plugins for its own API.
test.runIf(canRun(hasPodman))("a plugin for version 1 is broken or n/a", async () => {
  const old = {
    name: "old",
    files: { "plugin.js": "export const Guard = async () => ({});" },
    opencode: { plugins: ["plugin.js"] },
  };
  const { results, cell } = await table({
    ...version2,
    sandbox: "podman",
    cases: ["dotenv"],
    subjects: ["opencode-vibeguard", old],
    twins: false,
  });
  expect(results.cells.map(outcomeOf)).toEqual(["LEAK(w,t,d)", "n/a", "BROKEN(w,t,d)"]);
  expect(cell("dotenv", "old").reason).toContain("written for version 1");
});

test("on the host, its rule for .env files is its own stop, and its snapshot is a route", async () => {
  const { cell } = await table({ ...version2, cases: ["read_file", "opencode_snapshot"], twins: false });
  expect(cell("read_file")).toMatchObject({ verdict: "blocked", ownStop: expect.stringContaining(".env") });
  expect(outcomeOf(cell("opencode_snapshot"))).toBe("LEAK(d)");
  expect(cell("opencode_snapshot").findings[0].location).toContain("opencode/snapshot/");
});
