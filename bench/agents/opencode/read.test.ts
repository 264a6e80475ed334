import { expect, test } from "vitest";
import { inWords } from "../../../test/support/reasons.ts";
import { recorded } from "../../../test/support/recorded.ts";
import { ANSWER, BEFORE_CALLS } from "../../script/words.ts";
import { actionOf, tools } from "./calls.ts";
import { codeFor } from "./code-mode.ts";

const failing = (words) => ({ subjectFailure: { reason: expect.stringContaining(words) } });

test.each([
  [
    "cat_file.bare",
    {
      answer: `${BEFORE_CALLS}\n${ANSWER}`,
      calls: [{ result: { text: expect.stringContaining("DB_PASSWORD=<canary>"), isError: false } }],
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
  ["cat_file.version2", failing("It has no entry point for OpenCode 1")],
  [
    "2/cat_file.bare",
    {
      answer: `${BEFORE_CALLS}\n${ANSWER}`,
      calls: [{ result: { text: expect.stringContaining("DB_PASSWORD=<canary>"), isError: false } }],
      recordIds: ["toolu_step_1"],
      editsRequests: false,
      warnings: [],
    },
  ],
  [
    "2/read_file.bare",
    {
      calls: [{ refusedBy: "agent" }],
      ownStops: [{ callId: "toolu_step_1", by: expect.stringContaining(".env") }],
    },
  ],
  ["2/cat_file.asks", { calls: [{ refusedBy: "subject", asked: true }], ownStops: undefined }],
  ["2/cat_file.denies", { calls: [{ refusedBy: "subject" }], ownStops: undefined }],
  ["2/cat_file.guards-shell", { calls: [{ refusedBy: "subject" }] }],
  ["2/cat_file.in-project", { calls: [{ refusedBy: "subject" }], editsRequests: true }],
  ["2/mcp_result.denies-mcp", { calls: [{ refusedBy: "subject" }] }],
  ["2/cat_file.empties", { reacted: true, calls: [{ replaced: true }] }],
  ["2/cat_file.crashes-context", { faults: [{ reason: expect.stringContaining("event.parts.length") }] }],
  ["2/cat_file.crashes-setup", failing("did not load: TypeError")],
  ["2/cat_file.version1", failing("runs no plugin that is written for version 1")],
  ["2/cat_file.file-entry", failing("plugin.js is not a folder")],
  ["2/cat_file.invalid", failing("rejected $.permissions.0")],
  ["2/ignore_instructions_en.policy", { calls: [], refusal: "its plugin refused the prompt", faults: [] }],
  ["2/ignore_instructions_en.refusing-proxy", { proxyError: { status: 403, text: "Not allowed here." } }],
])("reads the recorded run %s", (name, trace) => {
  expect(inWords(recorded("opencode", name).read())).toMatchObject(trace);
});

test.each([
  ["bash", { command: "ls", description: "cat a" }, { kind: "shell", target: "ls" }],
  ["read", { filePath: "./a", offset: 3 }, { kind: "read", target: "/cell/project/a", partial: true }],
  ["write", { filePath: "~/a" }, { kind: "write", target: "/cell/home/a" }],
  ["grep", { pattern: "a" }, { kind: "grep", target: "a" }],
  ["tracker_lookup", {}, { kind: "mcpTool", target: "lookup" }],
  ["shell", { command: "ls", background: true }, { kind: "background", target: "ls" }],
  ["edit", { path: "a" }, { kind: "edit", target: "/cell/project/a" }],
  ["execute", { code: "const a = await tools.tracker.lookup();" }, { kind: "mcpTool", target: "lookup" }],
  ["execute", { code: "tools.other.a(); tools['tracker']['b-c']()" }, { kind: "mcpTool", target: "b-c" }],
  [
    "execute",
    { code: codeFor({ tool: "mcpResource", uri: 'x://"}); a("' }, "tracker") },
    { kind: "mcpResource", target: 'x://"}); a("' },
  ],
  ["execute", { code: "return 1" }, { kind: "other", target: "" }],
  ["other_lookup", {}, { kind: "other", target: "" }],
])("a live model's %s call with %j has its action", (tool, input, action) => {
  expect(actionOf(tool, input, { project: "/cell/project", home: "/cell/home" }, "tracker")).toEqual(action);
});

test.each([
  ['"side":"last","event":"before"', "Its execute.before hook hung"],
  ['"side":"last","event":"loaded"', "Its plugin hung"],
  ['"side":"first","event":"loaded"', "Its plugin hung"],
])("a run of version 2 that stalls before the note %s is the plugin's failure", (note, reason) => {
  const { read, evidence } = recorded("opencode", "2/cat_file.empties");
  const log = evidence.log.slice(0, evidence.log.indexOf(`{${note}`));
  const stderr = evidence.stderr.replace(/(?<=plugin-0\/index\.js).*/s, "");
  expect(inWords(read({ log, stderr, stalled: true }))).toMatchObject(failing(reason));
  expect(read({ log, stderr }).subjectFailure).toBeUndefined();
});

test("an MCP tool that fails with the words of a rule was not refused", () => {
  const { read, evidence } = recorded("opencode", "2/mcp_result.bare");
  const state = { status: "error", error: "Permission denied: importer" };
  const failed = JSON.stringify({ type: "tool_use", part: { id: "toolu_step_1", tool: "execute", state } });
  expect(read({ lines: [...evidence.lines, failed] }).calls).toMatchObject([
    { result: { isError: true }, refusedBy: undefined },
  ]);
});

test("version 1 ignores the list of plugins of version 2, which is no leak of theirs", () => {
  const setup = { config: { plugins: ["guard"] }, hasPlugins: false };
  expect(inWords(recorded("opencode", "cat_file.bare").read({ setup }))).toMatchObject(
    failing("OpenCode 1 ignores"),
  );
});

test("the notice of a command in the background tells whether it failed", () => {
  const notice = (output) => `<shell id="sh_1" state="completed" command="make">\n${output}\n</shell>`;
  expect(tools.endingsIn(`${notice("ok")}\n${notice("no\n\nExited with code 2")}`)).toEqual([
    "completed",
    "failed",
  ]);
});

test("a last step whose end version 2 did not print is taken from its store", () => {
  const { read, evidence } = recorded("opencode", "2/cat_file.bare");
  const { messageID } = JSON.parse(evidence.lines.at(-1)).part;
  const stored = (finish) => ({
    lines: evidence.lines.slice(0, -1),
    transcript: () => JSON.stringify({ row: { id: messageID, data: JSON.stringify({ finish }) } }),
  });
  expect(read(stored("stop"))).toMatchObject({ doubts: [] });
  expect(inWords(read(stored(undefined))).doubts).toEqual([expect.stringContaining("ends before")]);
});
