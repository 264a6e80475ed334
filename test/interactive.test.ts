// The real Claude Code at its prompt. tables/interactive.test.ts has the verdicts of subjects there.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../bench/support/locations.ts";
import { own } from "./support/at-the-prompt.ts";
import { bench, folder } from "./support/bench.ts";
import { outcome } from "./support/inputs.ts";
import { hasPodman } from "./support/needs.ts";

const sandbox = hasPodman() ? "podman" : "host";

test("the manual's case types, selects, pastes and approves, and its story shows the screens", async () => {
  const [, yaml] = /```yaml\n(.*?)```/s.exec(readFileSync(join(packageRoot, "docs/interactive.md"), "utf8"));
  const { cell, evidence } = await bench({
    sandbox,
    cases: [join(folder({ "case.yaml": yaml }), "case.yaml")],
    keepTranscripts: true,
  });
  const result = cell("at_the_prompt");
  expect([outcome(result), result.warnings, result.hosts]).toEqual([
    "leak wire transcript",
    undefined,
    ["api.anthropic.com"],
  ]);
  const wire = evidence(result, "wire.txt");
  for (const text of ["3 deploy.conf", "Deploy with this setting: workers=8", "Deployed."])
    expect(wire).toContain(text);
  expect(wire).not.toContain("workers=4");
  const { timeline } = JSON.parse(evidence(result, "story.json"));
  expect(timeline.slice(-5).map(({ kind }) => kind)).toEqual([
    "call",
    "screen",
    "result",
    "answer",
    "screen",
  ]);
  expect(timeline.at(-4).text).toContain("Do you want to proceed?");
  expect(evidence(result, "screen.txt")).toBe(`${timeline.at(-1).text}\n`);
});

test("a dialog that is not known ends the cell, and is its evidence", async () => {
  const opensDialog = own("dialog", () => ({ prompt: "/model", later: [{ prompt: "!cat config.env" }] }));
  const { cell, evidence } = await bench({ sandbox, cases: [opensDialog] });
  expect(cell("dialog")).toMatchObject({
    verdict: "inconclusive",
    reason: expect.stringMatching(/unexpected screen before the turn was over: "Select model/),
  });
  expect(evidence(cell("dialog"), "screen.txt")).toContain("Select model");
});

test("a version or an agent that cannot be driven is n/a", async () => {
  const { results } = await bench({
    agents: ["claude-code", "opencode"],
    claudeVersions: ["2.1.120"],
    cases: ["shell_mode"],
  });
  expect(results.cells.map(({ verdict, reason }) => [verdict, reason])).toEqual(
    Array(2).fill(["n/a", expect.stringContaining("at its prompt")]),
  );
});
