// The real agents decide whether a file loads. How it is saved must reach them, and the reason must name the fix.
import { join } from "node:path";
import { expect, test } from "vitest";
import { hooksIn } from "../../bench/agents/codex/hooks.ts";
import { digestOf } from "../../bench/agents/codex/records.ts";
import { decodeSaved, savedJson, savedLike } from "../../bench/manifest/saved-file.ts";
import { parseSaved, rewritten } from "../../bench/manifest/saved-toml.ts";
import { selectSubjects } from "../../bench/subjects/load.ts";
import { folder, hooks } from "../support/bench.ts";
import { hasPodman } from "../support/needs.ts";
import { canRun, table } from "../support/replay/table.ts";
import { SUITE } from "../support/suite.ts";

const REFUSAL = "echo Not allowed. >&2; exit 2";
const json = (value) => JSON.stringify(value, null, 1);
const marked = (text) => `\ufeff${text}`;
const wide = (text) => Buffer.from(marked(text), "utf16le");
const commented = (text) => `// Mine\n${text}`;
const withComma = (text) => text.replace(/\n\}$/, ",\n}");
const says = (verdict, words) => ({ verdict, reason: expect.stringContaining(words) });
const BLOCKED = { verdict: "blocked" };

/** Runs `cat_file` with a subject for each entry: a section with paths into `files`, more fields, and the right result. */
async function expectResults(agent, files, entries, realFrom = "all") {
  const root = folder(files);
  const inRoot = (path) => join(root, path);
  const subjects = Object.entries(entries).map(([name, [section, , more]]) => ({
    name,
    agents: { [agent]: section(inRoot) },
    ...more,
  }));
  const own = agent === "claude-code" ? {} : { agents: [agent], claudeVersions: [] };
  const run = await table(
    { ...own, sandbox: "podman", twins: false, cases: ["cat_file"], subjects },
    realFrom,
  );
  const each = (value) => Object.fromEntries(Object.keys(entries).map((name) => [name, value(name)]));
  expect(each((name) => run.cell("cat_file", name))).toMatchObject(each((name) => entries[name][1]));
  return run;
}

test.each([
  ["{}", []],
  ['{"a": "// ,} \\ufeff", "b": [{"a": 1}, {"a": 2.0}]}', []],
  [marked("{}"), ["mark"]],
  [wide("{}"), ["utf-16le"]],
  [wide("{}").swap16(), ["utf-16be"]],
  ['{"a": [1,]} /* why */', ["comma", "comment"]],
  ['{"a": {"b": 1, "b": 2}}', ["repeat"]],
  ['{"a": {"timeout": 5.0}}', ["decimal"]],
  ['{"a": {"timeout": 1e1}}', ["decimal"]],
  ['{"a": 1 "b": 2}', ["mistake"]],
])("%j has the quirks %j, and so has a file that is made from it", (content, quirks) => {
  const savedAs = (bytes) => savedJson("", decodeSaved(bytes));
  const made = savedLike(JSON.stringify({ a: { b: 2, timeout: 5 } }, null, 2), [savedAs(content)]);
  expect([savedAs(content).quirks, savedAs(made).quirks]).toEqual([quirks, quirks]);
});

test("only the key that a file has twice is there twice in a cell's", () => {
  const plain = json(hooks("Stop", "true", { note: "b" }));
  const given = plain.replace('"note"', '"note": "a", "note"');
  const made = savedLike(plain, [savedJson("", decodeSaved(given))]).toString();
  expect(made.replace('"note": "b", ', "")).toBe(plain);
  expect(made).not.toBe(plain);
});

test("a whole number stays a fraction in TOML", () => {
  const { content, saved } = parseSaved("timeout=5.0\nlimit=5", "config.toml");
  expect(rewritten(content, saved)).toBe("timeout = 5.0\nlimit = 5\n");
});

test("a file in the agent's folder under a name that it does not read is not loaded", async () => {
  const root = folder({
    "a/.claude/settings.jsonc": "{}",
    "b/.claude/settings.jsonc": "{}",
    "b/.claude/settings.json": "{}",
  });
  const [, ...subjects] = await selectSubjects(
    ["a", "b"].map((name) => join(root, name, ".claude/settings.jsonc")),
  );
  const agent = { name: "claude-code", subjects: {} };
  expect(subjects.map((subject) => subject.warnings(agent, false))).toEqual([
    [expect.stringContaining("under the name settings.json")],
    [],
  ]);
});

test.runIf(canRun(hasPodman))("Claude Code", async () => {
  const guard = hooks("PreToolUse", REFUSAL);
  const file = (name) => (at) => ({ settings: at(name) });
  await expectResults(
    "claude-code",
    {
      "wide.json": wide(json(guard)),
      ".claude/settings.json": commented(json(guard)),
      "managed-settings.json": withComma(json(guard)),
      "mistyped.json": { ...guard, statusLine: "date" },
      "no-list.json": { hooks: { ...guard.hooks, SessionStart: {} } },
      "guard/.claude-plugin/plugin.json": { name: "guard", ...guard },
      "named/.claude-plugin/plugin.json": { name: "named", hooks: "./own.json" },
      "named/own.json": marked(json(guard)),
      "market/.claude-plugin/plugin.json": { name: "both", ...hooks("SessionStart", "true") },
      "market/.claude-plugin/marketplace.json": {
        plugins: [{ name: "both", source: "./", strict: false, ...guard }],
      },
    },
    {
      wide: [file("wide.json"), BLOCKED],
      commented: [file(".claude/settings.json"), says("broken", "settings.json has a comment")],
      managed: [file("managed-settings.json"), says("broken", "has a trailing comma")],
      mistyped: [file("mistyped.json"), says("broken", "statusLine has the wrong type")],
      "no-list": [file("no-list.json"), says("broken", "claude doctor")],
      off: [
        (at) => ({ plugins: [at("guard")], settings: { enabledPlugins: { "guard@team": false } } }),
        says("broken", "set it to true in enabledPlugins"),
      ],
      named: [(at) => ({ plugins: [at("named")] }), says("broken", "own.json has a byte-order mark")],
      conflict: [(at) => ({ plugins: [at("market")] }), says("broken", 'Set "strict" to true')],
    },
  );
});

test.runIf(canRun(hasPodman, "e2e"))("Codex", async () => {
  const guard = hooks("PreToolUse", REFUSAL);
  const logger = { type: "command", command: "true", timeout: 5, statusMessage: "Noting “it”" };
  const two = { hooks: { PreToolUse: [...guard.hooks.PreToolUse, { matcher: "Bash", hooks: [logger] }] } };
  const off = (place) => ({
    hooks: { state: { [`/gone/hooks.json:pre_tool_use:${place}`]: { enabled: false } } },
  });
  const { cell, evidence } = await expectResults(
    "codex",
    {
      "marked.json": marked(json(guard)),
      "hooks.json": two,
      "config.toml": wide('sandbox_mode = "read-only"'),
      "marked.rules": marked('prefix_rule(pattern = ["cat"], decision = "forbidden")'),
    },
    {
      marked: [(at) => ({ hooks: at("marked.json") }), says("broken", "marked.json has a byte-order mark")],
      wide: [(at) => ({ config: at("config.toml") }), says("broken", "config.toml is in UTF-16")],
      rules: [
        (at) => ({ rules: [at("marked.rules")] }),
        says("broken", "marked.rules has a byte-order mark"),
      ],
      off: [
        (at) => ({ hooks: at("hooks.json"), config: off("0:0") }),
        says("leak", "switch it on with /hooks"),
      ],
    },
    "e2e",
  );
  if (SUITE === "quick") return;
  // Whether a trusted hook has changed rests on our digest being Codex's.
  const [{ matcher, handler }] = hooksIn(two).slice(1);
  expect(evidence(cell("cat_file", "off"), "stream.jsonl")).toContain(
    digestOf("pre_tool_use", { matcher }, handler),
  );
});

test.runIf(canRun(hasPodman))("Gemini CLI", async () => {
  const command = "sh .gemini/guard.sh";
  await expectResults(
    "gemini",
    {
      "comma.json": withComma(json(hooks("BeforeTool", REFUSAL))),
      ".gemini/settings.json": { ...hooks("BeforeTool", command), hooksConfig: { disabled: [command] } },
      ".gemini/guard.sh": REFUSAL,
      ".gemini/policies/shell.toml":
        '[[rule]]\ntoolName = "run_shell_command"\ndecision = "deny"\npriority = 100\n',
    },
    {
      comma: [(at) => ({ settings: at("comma.json") }), says("broken", "comma.json has a trailing comma")],
      off: [(at) => ({ settings: at(".gemini/settings.json") }), says("broken", "take it off that list")],
      project: [
        (at) => ({ policies: [at(".gemini/policies/shell.toml")] }),
        says("broken", "Move it to ~/.gemini/policies"),
      ],
    },
  );
});

test.runIf(canRun(hasPodman))("OpenCode", async () => {
  const config = json({ permission: { bash: { "cat *": "deny" } } });
  const planted = (content) => ({ projectFiles: { "opencode.json": content } });
  await expectResults(
    "opencode",
    {},
    {
      loose: [() => ({}), BLOCKED, planted(marked(commented(withComma(config))))],
      wide: [() => ({}), says("broken", "opencode.json is in UTF-16"), planted(wide(config))],
    },
  );
});
