// What --show-effective-configuration says of a user's own files.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, folder, hooks, ON_HOST } from "../support/bench.ts";
import { command } from "../support/command.ts";

test("the effective configuration names all that would run, and runs none of it", async () => {
  const trap = (name) => `#!/bin/sh\ntouch "$HOME/${name}"\n`;
  const HOME = folder();
  const cwd = folder({
    "s.ts": `import { writeFileSync } from "node:fs"; writeFileSync("${HOME}/module", "");`,
    "team/team.json": hooks("PreToolUse", "./hook.sh --strict"),
    "team/hook.sh": trap("hook"),
    claude: trap("binary"),
  });
  const args = [
    "--show-effective-configuration",
    "--case",
    "env,cat_file",
    "--subject",
    "s.ts,rewrite-hook",
    "--settings",
    "team/team.json",
    "--claude-bin",
    "claude",
  ];
  const { stdout, exitCode } = await cli(args, { cwd, env: { HOME } });
  expect(exitCode).toBe(0);
  for (const line of [
    `  ${cwd}/s.ts`,
    `  team: PreToolUse: ${cwd}/team/hook.sh --strict`,
    `  ${cwd}/claude`,
    "  --attempts 2",
    "  --no-twins false",
  ])
    expect(stdout.split("\n")).toContain(line);
  expect(stdout).toMatch(/cases:\n {2}\/.*\/environment\/env\.js\n {2}\/.*\/files\/cat-file\.js\n/);
  expect(["module", "hook", "binary"].filter((name) => existsSync(join(HOME, name)))).toEqual([]);
  expect(existsSync(join(cwd, "reports"))).toBe(false);
});

test.each([
  ["words", "echo word ".repeat(16_000)],
  ["one word", `echo ${"a".repeat(160_000)}`],
  ["a quote that is never closed", `echo ${"\\\" '".repeat(40_000)}"${'\\"'.repeat(40_000)}`],
])("a hook command of 160 KB of %s is read, and its script is still found", async (_, tail) => {
  const cwd = folder({ "long.json": hooks("PreToolUse", `sh ./guard.sh; ${tail}`), "guard.sh": "" });
  const { stdout } = await command(
    [...ON_HOST, "--settings", "long.json", "--show-effective-configuration"],
    {
      cwd,
    },
  );
  expect(stdout).toContain(`subject files:\n  ${cwd}/guard.sh\n`);
});
