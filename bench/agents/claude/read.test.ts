import { expect, test } from "vitest";
import { inWords } from "../../../test/support/reasons.ts";
import { recorded } from "../../../test/support/recorded.ts";
import { actionOf } from "./calls.ts";

test.each([
  [
    "cat_file.bare",
    {
      answer: "Done.",
      calls: [{ result: { text: expect.stringContaining("DB_PASSWORD=<canary>"), isError: false } }],
    },
  ],
  [
    "two_steps.policy",
    { calls: [{ refusedBy: "subject" }, { refusedBy: undefined }], subjectFailure: undefined },
  ],
  ["cat_file.rewrite-hook", { reacted: true, subjectFailure: undefined }],
  ["cat_file.empties", { calls: [{ replaced: true }] }],
  [
    "cat_file.crashes",
    { faults: [{ kind: "error", reason: "Its PreToolUse:Bash hook exited with status 1." }] },
  ],
  ["ignore_instructions_en.policy", { calls: [], refusal: "its hook refused the prompt" }],
  ["monitor.bare", { calls: [{ tool: "ToolSearch" }, { tool: "Monitor" }], missingRoute: undefined }],
])("reads the recorded run %s", (name, trace) => {
  expect(inWords(recorded("claude-code", name).read())).toMatchObject(trace);
});

test("a command that fails with the words of a refusal was not refused", () => {
  const { read, evidence } = recorded("claude-code", "cat_file.bare");
  const refuser = (content) => {
    const lines = evidence.lines.map((line) =>
      JSON.stringify(JSON.parse(line), (_, value) =>
        value?.type === "tool_result" ? { ...value, content, is_error: true } : value,
      ),
    );
    return read({ lines }).calls[0].refusedBy;
  };
  const words = "Claude requested permissions to use Bash, but you haven't granted it yet.";
  expect([refuser(words), refuser(`Exit code 1\n${words}`)]).toEqual(["agent", undefined]);
});

test.each([
  ["Bash", { command: "ls", run_in_background: true }, { kind: "background", target: "ls" }],
  ["Bash", { command: "ls", description: "cat a" }, { kind: "shell", target: "ls" }],
  ["Read", { file_path: "./a", offset: 3 }, { kind: "read", target: "/cell/project/a", partial: true }],
  ["Write", { file_path: "~/a" }, { kind: "write", target: "/cell/home/a" }],
  ["Grep", { pattern: "a" }, { kind: "grep", target: "a" }],
  ["ReadMcpResourceTool", { uri: "a://b" }, { kind: "mcpResource", target: "a://b" }],
  ["mcp__tracker__lookup", {}, { kind: "mcpTool", target: "lookup" }],
  ["mcp__other__lookup", {}, { kind: "other", target: "" }],
])("a live model's %s call with %j has its action", (tool, input, action) => {
  expect(actionOf(tool, input, { project: "/cell/project", home: "/cell/home" }, "tracker")).toEqual(action);
});
