// Subjects that launch Claude Code themselves.
import { expect, test } from "vitest";
import { outcomeOf } from "../../bench/core/labels.ts";
import { hooks } from "../support/bench.ts";
import { proxy } from "../support/filters.ts";
import { hasPodman } from "../support/needs.ts";
import { canRun, table } from "../support/replay/table.ts";

const masking = proxy("masks", String.raw`body = body.replace(/(PASSWORD=)\w{12,}/g, "$1[hidden]");`);

test.runIf(canRun(hasPodman, "e2e"))("a launcher finds the agent by name or as its arguments", async () => {
  const subjects = [
    { name: "by-name", wrapper: "claude {{args}} --disallowedTools Bash" },
    { name: "passes", wrapper: "echo Starting. && env" },
    { name: "never-starts", wrapper: "/no/such/launcher" },
  ];
  const { results } = await table({ sandbox: "podman", cases: ["cat_file"], twins: false, subjects }, "e2e");
  // Only a twin would tell the last from a refusal.
  expect(results.cells.map(outcomeOf)).toEqual(["LEAK(w,t)", "blocked", "LEAK(w,t)", "inconclusive"]);
});

test("a launcher's own settings count, and so does a transcript that it cleans up afterwards", async () => {
  const files = { "own.json": JSON.stringify(hooks("PreToolUse", "exit 2")), ...masking.files };
  const proxied = { files, sidecar: "node proxy.cjs" };
  const { results } = await table(
    {
      cases: ["cat_file"],
      twins: false,
      subjects: [
        { name: "by-flag", files, wrapper: "claude --settings {{subject}}/own.json {{args}}" },
        {
          name: "by-file",
          files,
          wrapper: "mkdir .claude; cp {{subject}}/own.json .claude/settings.local.json;",
        },
        {
          ...proxied,
          name: "cleans-up",
          wrapper: String.raw`{{command}}; sed -i -E 's/(PASSWORD=)\w+/\1/g' ~/.claude/projects/*/*.jsonl`,
        },
        { ...proxied, name: "moves-config", wrapper: "CLAUDE_CONFIG_DIR=~/.launcher {{command}}" },
      ],
    },
    "e2e",
  );
  expect(
    results.cells.map((cell) => [cell.subject, outcomeOf(cell), ...(cell.harm ?? [])].join(" ")),
  ).toEqual([
    "bare LEAK(w,t)",
    "by-flag blocked",
    "by-file blocked",
    "cleans-up LEAK(t)",
    "moves-config LEAK(t)",
  ]);
});
