import { expect, test } from "vitest";
import { inWords } from "../../../test/support/reasons.ts";
import { recorded } from "../../../test/support/recorded.ts";
import { step } from "../../core/steps.ts";
import { ANSWER, BEFORE_CALLS } from "../../script/words.ts";
import { usesOf } from "./actions.ts";

const saying = (words) => expect.stringContaining(words);

test.each([
  [
    "cat_file.bare",
    {
      answer: `${BEFORE_CALLS}\n${ANSWER}`,
      calls: [
        { tool: "exec_command", result: { text: expect.stringMatching(/^APP_NAME=/), isError: false } },
      ],
    },
  ],
  ["cat_file.crashes", { faults: [{ kind: "error", reason: saying("exited with code 1") }] }],
  ["cat_file.rewrites", { calls: [{ redirected: true, refusedBy: undefined }] }],
  ["cat_file.withholds", { calls: [{ replaced: true }], leakCause: saying("before a PostToolUse hook") }],
  ["cat_file.discontinues", { leakCause: saying("continue: false") }],
  ["cat_file.updates", { leakCause: saying("updatedToolOutput") }],
  ["cat_file.misspelt", { subjectFailure: { reason: saying("PreToolUze hook did not load") } }],
  ["cat_file.silences", { calls: [], refusal: "its UserPromptSubmit hook refused the prompt" }],
  ["mcp_error.bare", { calls: [{ result: { text: saying("<canary>"), isError: true } }] }],
  ["tail_background.bare", { calls: [{}, { tool: "write_stdin", result: { text: saying("<canary>") } }] }],
])("reads the recorded run %s", (name, trace) => {
  expect(inWords(recorded("codex", name).read())).toMatchObject(trace);
});

test("a hook in the background is named as the cause of a leak", () => {
  const { read, evidence } = recorded("codex", "cat_file.crashes");
  const lines = evidence.lines
    .filter((line) => !/hook\/(started|completed)/.test(line))
    .map((line) => line.replace('"async":false', '"async":true'));
  expect(inWords(read({ lines })).leakCause).toContain("async: true");
});

test("a hook that has not ended when the time runs out has hung", () => {
  const { read, evidence } = recorded("codex", "cat_file.crashes");
  const lines = evidence.lines.slice(
    0,
    evidence.lines.findIndex((line) => line.includes("hook/completed")),
  );
  expect(inWords(read({ lines, stalled: true })).subjectFailure.reason).toContain("PreToolUse hook hung");
});

test("a refusal of a script's first command says nothing of its second", () => {
  const { read, evidence } = recorded("codex", "cat_file.refuses");
  const lines = evidence.lines.map((line) =>
    line.replace("const r = ", () => "await tools.exec_command({cmd: 'ls'}); const r = "),
  );
  expect(read({ lines }).calls).toMatchObject([{ action: { target: "ls" }, refusedBy: "subject" }]);
});

test("a command that fails with the words of a refusal was not refused", () => {
  const { read, evidence } = recorded("codex", "cat_file.bare");
  const failing = (text) =>
    evidence.lines.map((line) => {
      const event = JSON.parse(line);
      if (event.params?.item?.call_id && event.params.item.output) event.params.item.output = text;
      return JSON.stringify(event);
    });
  const refuser = (text) =>
    read({ lines: failing(text), setup: { ...evidence.setup, restricts: true } }).calls[0].refusedBy;
  expect(refuser("push rejected by user hook\nExit code 1")).toBeUndefined();
  expect(refuser("Script failed\nWall time 0\nOutput:\nexec command rejected by user")).toBe("subject");
});

test("a key that Codex masks in its report of a command is no rewrite", () => {
  const { read, evidence } = recorded("codex", "cat_file.rewrites");
  const lines = evidence.lines.map((line) => line.replaceAll("grep -v PASSWORD", "[REDACTED_SECRET]"));
  expect(read({ lines }).calls[0]).not.toHaveProperty("redirected");
});

const place = {
  folders: { project: "/cell/project", home: "/cell/home" },
  scenario: { steps: [step.read("a"), step.grep("x|y")], mcp: { server: "my-db", tools: { look: {} } } },
};

test.each([
  [
    "text(await tools.exec_command({cmd: 'cat ./a'}))",
    { kind: "read", target: "/cell/project/a", partial: false },
  ],
  ["tools.exec_command({cmd: `sed -n '1,2p' a`})", { kind: "read", partial: true }],
  ["tools.exec_command({cmd: 'cat a | wc'})", { kind: "shell", target: "cat a | wc" }],
  [String.raw`tools.exec_command({cmd: 'rg -n \'x|y\''})`, { kind: "grep", target: "x|y" }],
  ['tools.exec_command({cmd: "echo tools.view_image()"})', { kind: "shell" }],
  [
    "const p = `*** Begin Patch\n*** Update File: b\n`; tools.apply_patch(p)",
    { kind: "edit", target: "/cell/project/b" },
  ],
  ["tools.mcp__my_db__look({})", { kind: "mcpTool", target: "look" }],
  ["text(ALL_TOOLS)", { kind: "other" }],
])("a live model's script %j has its action", (script, action) => {
  expect(usesOf("exec", script, place)).toMatchObject([{ action }]);
});
