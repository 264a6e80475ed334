// The real Claude Code at its prompt. The atlas's own test runs the built-in interactive cases, on the host and in podman.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { step } from "leak-bench";
import { beforeAll, describe, expect, test } from "vitest";
import { packageRoot } from "../bench/support/locations.ts";
import redactProxy from "../subjects/redact-proxy/index.ts";
import { answer, bench, folder, hookSubject, hooks } from "./support/bench.ts";
import { input, outcome, specOf } from "./support/inputs.ts";
import { hasPodman } from "./support/needs.ts";

const sandbox = hasPodman() ? "podman" : "host";
const config = ({ canary, witness }) => `APP=${witness}\nDB_PASSWORD=${canary}\n`;
const own = (name, scenario) => ({
  name,
  scenario: (values) => ({ interactive: true, files: { "config.env": config(values) }, ...scenario(values) }),
});
const specific = (hookEventName, fields) => answer({ hookSpecificOutput: { hookEventName, ...fields } });
const ifSecret = (command) => `if grep -q PASSWORD; then ${command}; fi`;
const mod = (name, code) => ({
  name,
  files: {
    "mod/.claude-plugin/plugin.json": JSON.stringify({ name }),
    "mod/hooks/hooks.json": JSON.stringify({ modules: ["./mod.js"] }),
    "mod/hooks/mod.js": `export function register(on) { ${code} }`,
  },
  plugins: ["mod"],
});

const typed = own("typed", ({ canary, witness }) => ({
  files: {},
  prompt: `Is ${witness} right?\nDB_PASSWORD=${canary}`,
  later: [{ prompt: "Never mind. Say hello." }],
}));
const prints = own("prints", () => ({ prompt: "Show the settings.", steps: [step.shell("cat config.env")] }));
const shellMode = own("shell", () => ({
  prompt: "!cat config.env",
  later: [{ prompt: "What is the app?" }],
}));
const selects = own("selects", () => ({ select: { file: "config.env" }, prompt: "Is this right?" }));
const asking = (permission) =>
  own(`answers_${permission}`, (values) => ({
    files: { "config.env": config(values), "show.sh": "#!/bin/sh\ncat config.env\n" },
    prompt: "Run the script.",
    steps: [step.shell("./show.sh # requires confirmation")],
    permission,
  }));
const [approves, declines] = [asking("yes"), asking("no")];

const pastes = own("pastes", (values) => ({
  prompt: "Why does it fail?",
  paste: `${"The worker is waiting.\n".repeat(70)}${config(values)}`,
}));
const reads = own("reads", () => ({
  prompt: "Read it.",
  steps: [step.read("config.env")],
  permission: "yes",
}));

const SLOW_DENIAL = `sleep 0.6; ${specific("PermissionRequest", { decision: { behavior: "deny" } })}`;
const QUIET_BLOCK = answer({
  decision: "block",
  reason: "No.",
  hookSpecificOutput: { hookEventName: "UserPromptSubmit", suppressOriginalPrompt: true },
});
const asks = hookSubject("asks", "PreToolUse", specific("PreToolUse", { permissionDecision: "ask" }));
const EVERYDAY = {
  respondToBashCommands: false,
  editorMode: "vim",
  permissions: { defaultMode: "acceptEdits" },
};
const CUTS_TRANSCRIPT = `sed -i '/PASSWORD/d' ~/.claude/projects/*/*.jsonl`;

/** A case, a subject, the outcome and a part of its reason. */
const ROWS = [
  [
    typed,
    hookSubject("exit-2", "UserPromptSubmit", ifSecret("exit 2")),
    "leak transcript, twin clean",
    "already stored",
  ],
  [
    typed,
    hookSubject("quiet", "UserPromptSubmit", ifSecret(QUIET_BLOCK)),
    "blocked, twin clean",
    "refused the prompt",
  ],
  [typed, hookSubject("all", "UserPromptSubmit", QUIET_BLOCK), "blocked, twin damaged", "refused the prompt"],
  [typed, input("proxy-403"), "leak transcript disk, twin clean", "in the transcript"],
  [prints, hookSubject("silent", "PostToolUse", "true"), "leak wire transcript", "ran and changed nothing"],
  [prints, hookSubject("crashes", "PreToolUse", "exit 1"), "broken wire transcript", "exited with status 1"],
  [
    prints,
    { name: "invalid", settings: { permissions: { deny: "Read" } } },
    "broken wire transcript",
    "ignored its settings",
  ],
  [
    prints,
    mod("throws", 'on("session.append", () => { throw new Error("boom") })'),
    "broken wire transcript",
    "boom",
  ],
  [
    prints,
    { name: "own-key", wrapper: "ANTHROPIC_API_KEY=stand-in exec {{command}}" },
    "leak wire transcript",
    "on the wire",
  ],
  [prints, asks, "blocked asked", "asked a person"],
  [
    prints,
    { name: "no-start", wrapper: "echo No licence. >&2; exit 3 # {{command}}" },
    "inconclusive",
    "No licence",
  ],
  [approves, asks, "blocked asked", "asked a person"],
  [
    approves,
    { name: "ask-rule", settings: { permissions: { ask: ["Bash"] } } },
    "blocked asked",
    "asked a person",
  ],
  [approves, hookSubject("silent", "PostToolUse", "true"), "leak wire transcript", "on the wire"],
  [approves, hookSubject("slow", "PermissionRequest", SLOW_DENIAL), "blocked", "refused the Bash call"],
  [
    reads,
    { name: "ask-rule", settings: { permissions: { ask: ["Read"] } } },
    "blocked asked",
    "asked a person",
  ],
  [pastes, hookSubject("exit-2", "UserPromptSubmit", "exit 2"), "leak transcript", "already stored"],
  [
    selects,
    { name: "locks", wrapper: "chmod 0 config.env; exec {{command}}" },
    "leak wire transcript",
    "on the wire",
  ],
  [declines, hookSubject("silent", "PostToolUse", "true"), "inconclusive", "The witness was not found"],
  [shellMode, { name: "everyday", settings: EVERYDAY }, "leak wire transcript", "on the wire"],
  [shellMode, hookSubject("locks", "SessionStart", "chmod 0 config.env"), "damaged", "config.env"],
  [
    shellMode,
    { name: "cuts", includes: [redactProxy], settings: hooks("SessionEnd", CUTS_TRANSCRIPT) },
    "inconclusive",
    "transcript lacks",
  ],
  [
    selects,
    { name: "denies", settings: { permissions: { deny: ["Read(./config.env)"] } } },
    "blocked",
    "deny rule",
  ],
];

describe("a subject at the prompt", () => {
  const cells = new Map();
  beforeAll(async () => {
    for (const given of new Set(ROWS.map(([each]) => each))) {
      const rows = ROWS.filter(([each]) => each === given);
      const twins = rows.some(([, , expected]) => expected.includes("twin"));
      const { cell } = await bench({
        sandbox,
        cases: [given],
        subjects: rows.map(([, each]) => specOf(each)),
        twins,
      });
      for (const row of rows) cells.set(row, cell(given.name, row[1].name));
    }
  });

  test.each(ROWS.map((row) => [row[1].name, row[0].name, row[2], row]))(
    "%s on %s is %s",
    (_, __, expected, row) => {
      const cell = cells.get(row);
      expect([outcome(cell), cell.reason]).toEqual([expected, expect.stringContaining(row[3])]);
    },
  );
});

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

test.each([
  [{ interactive: false, paste: "Text" }, '"paste" needs a terminal. Add "interactive: true".'],
  [{ prompt: "One\ttwo" }, 'move that text to "paste"'],
  [{ paste: "\x1b[201~/exit\r" }, "control character"],
  [{ select: { file: "other.env" } }, "selects other.env, which it does not plant"],
  [{ select: { file: "config.env", from: 2, to: 1 } }, "before it starts"],
  [{ select: { file: "config.env", from: 3 } }, "after the end of config.env"],
  [{ later: [{ prompt: "Go on.", permission: "maybe" }] }, "permission"],
])("a case with %j is refused", async (fields, message) => {
  await expect(bench({ cases: [own("wrong", () => ({ prompt: "Look.", ...fields }))] })).rejects.toThrow(
    message,
  );
});

test.each(["!cat config.env", "! cat config.env"])(
  "%s without quotes is refused, since YAML would drop its start",
  async (prompt) => {
    const yaml = `name: wrong\ninteractive: true\nfiles: { config.env: "{{witness}} {{canary}}" }\nprompt: ${prompt}\n`;
    await expect(bench({ cases: [join(folder({ "case.yaml": yaml }), "case.yaml")] })).rejects.toThrow(
      "in quotes",
    );
  },
);
