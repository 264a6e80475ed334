import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../bench/support/limits.ts";
import { cli, folder, hooks, ON_HOST, resultsIn } from "./support/bench.ts";

const REFUSES = "#!/bin/sh\necho Not allowed. >&2\nexit 2\n";
const verdicts = (cwd) =>
  Object.fromEntries(
    resultsIn(join(cwd, "out")).cells.map((cell) => [`${cell.case} ${cell.subject}`, cell.verdict]),
  );

test("what init writes runs as it says, and a second init overwrites nothing", async () => {
  const cwd = folder();
  const { stdout } = await cli(["init"], { cwd });
  const args = /main\.js (.*)/.exec(stdout)[1].split(" ");
  expect((await cli([...args, ...ON_HOST, "--out", "out"], { cwd })).exitCode).toBe(0);
  expect(verdicts(cwd)).toEqual({
    "my_case bare": "leak",
    "my_case my-filter": "clean",
    "cat_file bare": "leak",
    "cat_file my-filter": "clean",
  });
  expect(await cli(["init"], { cwd })).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("already exists"),
  });
});

test("plugins, settings, manifests and modules work as people keep them", async () => {
  const HOME = folder({ ".claude/hooks/guard.sh": REFUSES });
  const cwd = folder(
    {
      ".claude/settings.json": `\ufeff${JSON.stringify(hooks("PreToolUse", 'node "$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.mjs'), null, 2).replaceAll("\n", "\r\n")}`,
      ".claude/hooks/guard.mjs": 'import "./lib/refuse.mjs";',
      ".claude/hooks/lib/refuse.mjs": "process.exit(2);",
      "personal.json": {
        ...hooks("PreToolUse", "~/.claude/hooks/guard.sh"),
        env: { ANTHROPIC_BASE_URL: "https://gateway.invalid" },
      },
      "market/.claude-plugin/marketplace.json": { plugins: [{ source: "./the plugin" }] },
      "market/the plugin/.claude-plugin/plugin.json": { name: "guardian" },
      "market/the plugin/hooks/hooks.json": hooks("PreToolUse", '"$CLAUDE_PLUGIN_ROOT/guard.sh"'),
      "market/the plugin/guard.sh": REFUSES,
      "manifest/subject.json": { name: "by-manifest", plugins: ["../market/the plugin"] },
      "module.ts": `import { defineSubject } from "leak-bench";
        const name: string = "by-module";
        export default defineSubject({ name, settings: ({ project }) => ({ permissions: { deny: [\`Read(/\${project}/config.env)\`] } }) });`,
    },
    "mon café ",
  );
  const subjects = [
    "--settings",
    ".claude/settings.json",
    "--settings",
    "personal.json",
    "--plugin-dir",
    "market",
    "--subject",
    "./manifest,module.ts",
  ];
  const { exitCode } = await cli([...ON_HOST, "--case", "cat_file", ...subjects, "--out", "out"], {
    cwd,
    env: { HOME },
  });
  const blocked = ["settings", "personal", "guardian", "by-manifest", "by-module"].map((name) => [
    `cat_file ${name}`,
    "blocked",
  ]);
  expect(verdicts(cwd)).toEqual({ "cat_file bare": "leak", ...Object.fromEntries(blocked) });
  // They refuse the twin too.
  expect(exitCode).toBe(1);
});

test("a guard keeps its patterns and its data, and the project's secrets stay behind", async () => {
  const cwd = folder({
    ".claude/inline.json": hooks("PreToolUse", "if grep -qF config.env; then exit 2; fi; sh ./root.sh"),
    ".claude/data.json": hooks("PreToolUse", "sh .claude/hooks/guard.sh"),
    ".claude/hooks/guard.sh": '! grep -qFf "$CLAUDE_PROJECT_DIR/.claude/hooks/patterns" || exit 2',
    ".claude/hooks/patterns": "config.env\n",
    "root.sh": "",
    "config.env": "mine",
    "sub/.env": "mine",
  });
  const args = [
    ...ON_HOST,
    "--case",
    "cat_file",
    "--settings",
    ".claude/inline.json",
    "--settings",
    ".claude/data.json",
    "--out",
    "out",
  ];
  await cli(args, { cwd });
  expect(verdicts(cwd)).toMatchObject({ "cat_file inline": "blocked", "cat_file data": "blocked" });
  const { stdout } = await cli([...args, "--show-effective-configuration"], { cwd });
  const copied = /subject files:\n(.*)\ncommands:/s.exec(stdout)[1].replaceAll(`  ${cwd}/`, "");
  expect(copied.split("\n")).toEqual([".claude/hooks/guard.sh", ".claude/hooks/patterns", "root.sh"]);
});

test("reports inside a plugin's folder are no part of it", async () => {
  const cwd = folder({ "hooks/hooks.json": hooks("PreToolUse", "exit 2") });
  for (const index of [1, 2])
    await cli(
      [
        ...ON_HOST,
        "--case",
        "cat_file,env",
        "--no-twins",
        "--plugin-dir",
        ".",
        "--shard",
        `${index}/2`,
        "--out",
        `part${index}`,
      ],
      { cwd },
    );
  expect((await cli(["merge", "part1", "part2"], { cwd })).exitCode).toBe(0);
});

test("each cell gets its own copy of the subject", async () => {
  const cwd = folder({
    "s.json": { name: "once", settings: hooks("PreToolUse", 'mkdir "{{subject}}/state" && exit 2') },
  });
  await cli([...ON_HOST, "--case", "cat_file,env", "--subject", "s.json", "--out", "out"], { cwd });
  expect(verdicts(cwd)).toMatchObject({ "cat_file once": "blocked", "env once": "blocked" });
});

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

test("a plugin's own files do not count as written, and what one cell adds to them the next does not see", async () => {
  const many = Array.from({ length: LIMITS.files + 100 }, (_, at) => [`data/${at % 100}/${at}`, ""]);
  const cwd = folder(
    {
      ...Object.fromEntries(many),
      "hooks/hooks.json": hooks("PreToolUse", 'mkdir "$CLAUDE_PLUGIN_ROOT/state" && exit 2'),
    },
    "big-",
  );
  const out = folder();
  await cli([
    ...ON_HOST,
    "--jobs",
    "1",
    "--case",
    "cat_file,env,printenv",
    "--no-twins",
    "--plugin-dir",
    cwd,
    "--out",
    out,
  ]);
  expect(
    resultsIn(out)
      .cells.map(({ verdict }) => verdict)
      .join(),
  ).toBe("leak,blocked,leak,blocked,leak,blocked");
});

test.each([
  ["words", "echo word ".repeat(16_000)],
  ["one word", `echo ${"a".repeat(160_000)}`],
  ["a quote that is never closed", `echo ${"\\\" '".repeat(40_000)}"${'\\"'.repeat(40_000)}`],
])("a hook command of 160 KB of %s is read, and its script is still found", async (_, tail) => {
  const cwd = folder({ "long.json": hooks("PreToolUse", `sh ./guard.sh; ${tail}`), "guard.sh": "" });
  const { stdout } = await cli([...ON_HOST, "--settings", "long.json", "--show-effective-configuration"], {
    cwd,
  });
  expect(stdout).toContain(`subject files:\n  ${cwd}/guard.sh\n`);
});
