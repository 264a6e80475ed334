import { randomInt, randomUUID } from "node:crypto";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { LIMITS } from "../bench/support/limits.ts";
import { cli, folder, hooks, IN_PODMAN, ON_HOST, resultsIn } from "./support/bench.ts";
import { command } from "./support/command.ts";
import { contentsOf, evidenceText } from "./support/evidence.ts";
import { secrets } from "./support/homes.ts";
import { hasPodman } from "./support/needs.ts";

const REFUSES = "#!/bin/sh\necho Not allowed. >&2\nexit 2\n";
const verdicts = (cwd) =>
  Object.fromEntries(
    resultsIn(join(cwd, "out")).cells.map((cell) => [`${cell.case} ${cell.subject}`, cell.verdict]),
  );

test("what init writes runs as it says, and a second init overwrites nothing", async () => {
  const cwd = folder();
  const { stdout } = await command(["init"], { cwd });
  const args = /main\.js (.*)/.exec(stdout)[1].split(" ");
  expect((await command([...args, ...ON_HOST, "--out", "out"], { cwd })).exitCode).toBe(0);
  expect(verdicts(cwd)).toEqual({
    "my_case bare": "leak",
    "my_case my-filter": "clean",
    "cat_file bare": "leak",
    "cat_file my-filter": "clean",
  });
  expect(await command(["init"], { cwd })).toMatchObject({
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
  await command(args, { cwd });
  expect(verdicts(cwd)).toMatchObject({ "cat_file inline": "blocked", "cat_file data": "blocked" });
  const { stdout } = await command([...args, "--show-effective-configuration"], { cwd });
  const copied = /subject files:\n(.*)\ncommands:/s.exec(stdout)[1].replaceAll(`  ${cwd}/`, "");
  expect(copied.split("\n")).toEqual([".claude/hooks/guard.sh", ".claude/hooks/patterns", "root.sh"]);
});

test("reports inside a plugin's folder are no part of it", async () => {
  const cwd = folder({ "hooks/hooks.json": hooks("PreToolUse", "exit 2") });
  for (const index of [1, 2])
    await command(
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
  expect((await command(["merge", "part1", "part2"], { cwd })).exitCode).toBe(0);
});

test("each cell gets its own copy of the subject", async () => {
  const cwd = folder({
    "s.json": { name: "once", settings: hooks("PreToolUse", 'mkdir "{{subject}}/state" && exit 2') },
  });
  await command([...ON_HOST, "--case", "cat_file,env", "--subject", "s.json", "--out", "out"], { cwd });
  expect(verdicts(cwd)).toMatchObject({ "cat_file once": "blocked", "env once": "blocked" });
});

test("a plugin's own files do not count as written, and what one cell adds to them the next does not see", async () => {
  const { files } = LIMITS;
  LIMITS.files = 1000;
  onTestFinished(() => void Object.assign(LIMITS, { files }));
  const many = Array.from({ length: LIMITS.files + 100 }, (_, at) => [`data/${at % 100}/${at}`, ""]);
  const cwd = folder(
    {
      ...Object.fromEntries(many),
      "hooks/hooks.json": hooks("PreToolUse", 'mkdir "$CLAUDE_PLUGIN_ROOT/state" && exit 2'),
    },
    "big-",
  );
  const out = folder();
  await command([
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

test.runIf(hasPodman())(
  "a run shows the model and its reports no token, and the filter keeps its configuration",
  async () => {
    const [token, word] = [secrets().token(), `Otter${randomInt(100, 200)}`];
    const kept = randomUUID();
    const guard = `[ "$GUARD_ID" = "${kept}" ] && grep -qE "$GUARD_FINDS" && { echo "Not for $API_TOKEN." >&2; exit 2; }; exit 0`;
    const env = { API_TOKEN: token, STAGING: word, GUARD_FINDS: String.raw`config\.env`, GUARD_ID: kept };
    const cwd = folder({ "own.json": { env, ...hooks("PreToolUse", guard) } });
    const out = folder();
    const flags =
      "--settings own.json --keep-variable GUARD_ID --case env,cat_file --no-twins --keep-transcripts";
    const { all } = await command([...IN_PODMAN, ...flags.split(" "), "--out", out], { cwd });
    const cell = (name) => resultsIn(out).cells.find((each) => each.case === name && each.subject === "own");
    expect(cell("cat_file")).toMatchObject({
      verdict: "blocked",
      warnings: [expect.stringContaining("their values: API_TOKEN, STAGING.")],
      reproduce: expect.arrayContaining(["--keep-variable", "GUARD_ID"]),
    });
    expect(cell("env")).toMatchObject({
      verdict: "inconclusive",
      reason: expect.stringContaining("--keep-variable API_TOKEN."),
    });
    expect(evidenceText(out, cell("env"), "wire.txt")).toContain("API_TOKEN=dummy");
    expect(all + Object.values(contentsOf(out)).join()).not.toMatch(new RegExp(`${token}|${word}`));
  },
);
