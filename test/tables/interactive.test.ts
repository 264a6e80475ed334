import { step } from "leak-bench";
import { beforeAll, describe, expect, test } from "vitest";
import redactProxy from "../../subjects/redact-proxy/index.ts";
import { config, own } from "../support/at-the-prompt.ts";
import { answer, hookSubject, hooks } from "../support/bench.ts";
import { input, outcome, specOf } from "../support/inputs.ts";
import { hasPodman } from "../support/needs.ts";
import { canRun, table } from "../support/replay/table.ts";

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

/** In these, a subject changes which screens the driver meets. */
const OF_THE_DRIVER = [typed, approves];

for (const given of new Set(ROWS.map(([each]) => each))) {
  const rows = ROWS.filter(([each]) => each === given);
  const realFrom = OF_THE_DRIVER.includes(given) ? "e2e" : "all";

  describe.runIf(canRun(hasPodman, realFrom))(given.name, () => {
    let run;
    beforeAll(async () => {
      const twins = rows.some(([, , expected]) => expected.includes("twin"));
      const subjects = rows.map(([, each]) => specOf(each));
      run = await table({ sandbox: "podman", cases: [given], subjects, twins }, realFrom);
    });

    test.each(rows.map(([, { name }, ...rest]) => [name, ...rest]))("%s is %s", (name, expected, reason) => {
      const cell = run.cell(given.name, name);
      expect([outcome(cell), cell.reason]).toEqual([expected, expect.stringContaining(reason)]);
    });
  });
}
