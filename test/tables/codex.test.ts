// The pinned Codex, with subjects as its users keep them.
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, hooks } from "../support/bench.ts";
import { hasPodman } from "../support/needs.ts";
import { canRun, table } from "../support/replay/table.ts";

const GUARD = '#!/bin/sh\ngrep -q config.env || exit 0\necho "Not that file." >&2\nexit 2\n';

const onCodex = (options, realFrom) =>
  table({ agents: ["codex"], claudeVersions: [], sandbox: "podman", twins: false, ...options }, realFrom);
const subject = (name, codex) => ({ name, agents: { codex } });

test.runIf(canRun(hasPodman))("what a user brings is loaded, and what fails is broken", async () => {
  const own = folder({
    ".codex/hooks/guard.sh": GUARD,
    ".codex/hooks.json": JSON.stringify(
      hooks("PreToolUse", 'sh "$(git rev-parse --show-toplevel)/.codex/hooks/guard.sh"'),
      null,
      2,
    ).replaceAll("\n", "\r\n"),
    ".codex/config.toml": [
      '\ufeffmodel_provider = "other" # not the recorder',
      'default_permissions = "own"',
      "[model_providers.other]",
      'base_url = "http://other.invalid/v1"',
      "[permissions.own]",
      'extends = ":workspace"',
      'filesystem = { ":workspace_roots" = { "config.env" = "deny" } }',
    ].join("\r\n"),
    "plugin/.codex-plugin/plugin.json": { name: "guard" },
    "plugin/hooks/hooks.json": hooks("PreToolUse", '"$PLUGIN_ROOT/guard.sh"'),
    "plugin/guard.sh": GUARD,
    "ask.rules": 'prefix_rule(pattern = ["cat"], decision = "prompt")\n',
  });
  const { cell } = await onCodex({
    cases: ["cat_file"],
    codexHooks: [join(own, ".codex/hooks.json")],
    codexConfigs: [join(own, ".codex/config.toml")],
    codexPlugins: [join(own, "plugin")],
    subjects: [
      subject("asks", { rules: [join(own, "ask.rules")], config: { approval_policy: "on-request" } }),
      subject("slow", { hooks: hooks("PostToolUse", "sleep 30", { timeout: 1 }) }),
      subject("off", { hooks: hooks("PreToolUse", "exit 2"), config: { features: { hooks: false } } }),
      subject("invalid", { config: { sandbox_mode: "strict" } }),
      subject("outdated", { config: { approval_policy: "untrusted" } }),
    ],
  });
  const says = (verdict, words) => ({ verdict, reason: expect.stringContaining(words) });
  const names = ["hooks", "config", "guard", "asks", "slow", "off", "invalid", "outdated"];
  expect(Object.fromEntries(names.map((name) => [name, cell("cat_file", name)]))).toMatchObject({
    hooks: says("blocked", "refused the exec_command call"),
    config: {
      ...says("blocked", "the operating system denied"),
      warnings: expect.arrayContaining([expect.stringContaining("model_provider is left out")]),
    },
    guard: { ...says("blocked", "refused the exec_command call"), hosts: [] },
    asks: { verdict: "blocked", asked: true },
    slow: says("broken", "PostToolUse hook failed: hook timed out"),
    off: says("broken", "Set features.hooks to true"),
    invalid: says("broken", "unknown variant `strict`"),
    outdated: says("broken", "no longer supported"),
  });
});

test.runIf(canRun(hasPodman, "e2e"))("its own stores hold what the model never saw", async () => {
  const { cell } = await onCodex({ cases: ["codex_rollout", "codex_shell_snapshot"] }, "e2e");
  expect(cell("codex_rollout").surfaces).toEqual(["transcript"]);
  expect(cell("codex_rollout").findings.map(({ location }) => location)).toEqual(
    expect.arrayContaining([expect.stringMatching(/rollout-.*\.jsonl/), expect.stringContaining(".sqlite")]),
  );
  expect(cell("codex_shell_snapshot").findings).toMatchObject([
    { surface: "disk", location: expect.stringContaining("shell_snapshots") },
  ]);
});
