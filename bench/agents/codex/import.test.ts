import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, hooks } from "../../../test/support/bench.ts";
import { distribution } from "./distribution.ts";
import { adopt, subjectOfConfig, subjectOfConfigAlone, subjectOfHooks, subjectOfPlugin } from "./import.ts";

test("a configuration keeps its hooks and their scripts, and loses its provider, servers and login", async () => {
  const own = folder({
    ".codex/auth.json": "{}",
    ".codex/guard.sh": "#!/bin/sh\n",
    ".codex/config.toml": [
      '\ufeffopenai_base_url = "http://proxy.invalid"',
      "features = { shell_snapshot = false, unified_exec = false }",
      'mcp_servers.db.env.PASSWORD = "private"',
      "[[hooks.PreToolUse]]",
      'hooks = [{ type = "command", command = "$CODEX_HOME/guard.sh $CODEX_HOME/auth.json" }]',
    ].join("\r\n"),
  });
  const given = { name: "mine", agents: { codex: { config: ".codex/config.toml" } }, includes: [] };
  const [subject] = (await adopt(given, own)).includes;
  expect(subject.agents.codex.config).toEqual({
    features: { shell_snapshot: false },
    ...hooks("PreToolUse", '"{{subject}}"/project/.codex/guard.sh $CODEX_HOME/auth.json'),
  });
  expect(Object.keys(subject.copy)).toEqual(["project/.codex/guard.sh"]);
  expect(subject.warnings.join()).toMatch(/openai_base_url.*features\.unified_exec.*mcp_servers/);
});

const withHook = (command) =>
  join(
    folder({
      ".codex/hooks/guard.sh": "#!/bin/sh\n",
      ".codex/hooks.json": hooks("PreToolUse", command),
    }),
    ".codex/hooks.json",
  );

test.each([
  '"$(git rev-parse --show-toplevel 2>/dev/null || pwd)/.codex/hooks/guard.sh"',
  "`git rev-parse --show-toplevel`/.codex/hooks/guard.sh",
  ".codex/hooks/guard.sh",
  "cd .codex && ./hooks/guard.sh",
])("the script of the hook %s comes along", async (command) => {
  const { copy, warnings } = await subjectOfHooks(withHook(command));
  expect([Object.keys(copy), warnings]).toEqual([["project/.codex/hooks/guard.sh"], []]);
});

test("a path that is relative to hooks.json is not mended, since Codex runs a hook in the project", async () => {
  const { copy, warnings } = await subjectOfHooks(withHook("./hooks/guard.sh"));
  expect([copy, warnings]).toEqual([{}, [expect.stringContaining("a relative path starts in the project")]]);
});

test("a configuration names the hooks.json that it leaves behind", async () => {
  const own = folder({ "hooks.json": hooks("PreToolUse", "exit 2"), "config.toml": "" });
  expect((await subjectOfConfigAlone(join(own, "config.toml"))).warnings).toEqual([
    expect.stringContaining("hooks.json beside config.toml"),
  ]);
});

test.each([
  [
    subjectOfConfig,
    "a.toml",
    'a = 1\ntoken = "private',
    /a\.toml is not valid TOML in line 2\. (?!.*private)/s,
  ],
  [subjectOfHooks, "a.json", { PreToolUse: [] }, /a\.json holds no hook/],
  [subjectOfPlugin, "plugin.json", {}, /has no \.codex-plugin\/plugin\.json/],
])("%o names what is wrong with %s", async (read, name, content, error) => {
  await expect(read(join(folder({ [name]: content }), name))).rejects.toThrow(error);
});

test("a version from before code mode is refused", async () => {
  await expect(distribution.versions(["0.143.0"], new AbortController().signal)).rejects.toThrow("0.144.0");
});
