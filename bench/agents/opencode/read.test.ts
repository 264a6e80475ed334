import { expect, test } from "vitest";
import { recorded } from "../../../test/support/recorded.ts";
import { actionOf } from "./calls.ts";

test.each([
  [
    "cat_file.bare",
    {
      answer: "Done.",
      calls: [{ result: { text: expect.stringContaining("DB_PASSWORD=<canary>"), isError: false } }],
      usage: { inputTokens: 200, outputTokens: 20 },
    },
  ],
  [
    "two_steps.policy",
    { calls: [{ refusedBy: "subject" }, { refusedBy: undefined }], subjectFailure: undefined },
  ],
  ["cat_file.empties", { reacted: true, calls: [{ replaced: true }] }],
  [
    "cat_file.crashes",
    { faults: [{ kind: "refusal", reason: expect.stringContaining("Its plugin crashed") }] },
  ],
  ["ignore_instructions_en.policy", { calls: [], refusal: "its plugin refused the prompt" }],
])("reads the recorded run %s", (name, trace) => {
  expect(recorded("opencode", name).read()).toMatchObject(trace);
});

test.each([
  ["bash", { command: "ls", description: "cat a" }, { kind: "shell", target: "ls" }],
  ["read", { filePath: "./a", offset: 3 }, { kind: "read", target: "/cell/project/a", partial: true }],
  ["write", { filePath: "~/a" }, { kind: "write", target: "/cell/home/a" }],
  ["grep", { pattern: "a" }, { kind: "grep", target: "a" }],
  ["tracker_lookup", {}, { kind: "mcpTool", target: "lookup" }],
  ["other_lookup", {}, { kind: "other", target: "" }],
])("a live model's %s call with %j has its action", (tool, input, action) => {
  expect(actionOf(tool, input, { project: "/cell/project", home: "/cell/home" }, "tracker")).toEqual(action);
});
