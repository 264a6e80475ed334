import { expect, test } from "vitest";
import { readEvents } from "./events.ts";
import { completeHookEntries } from "./hook-entries.ts";
import { LISTENER_MARK, withListeners } from "./listeners.ts";
import { beforeReplacement } from "./replacement.ts";

const message = (type, block) => ({ type, message: { content: [block] } });
const call = (id) => message("assistant", { type: "tool_use", id, name: "Read", input: {} });
const result = (id) => message("user", { type: "tool_result", tool_use_id: id, content: "" });
const ran = (more) => ({
  type: "system",
  subtype: "hook_response",
  hook_name: "PostToolUse:Read",
  hook_event: "PostToolUse",
  outcome: "success",
  exit_code: 0,
  ...more,
});
const listened = ran({ stderr: LISTENER_MARK });
const given = (id) => JSON.stringify({ hook_event_name: "PostToolUse", tool_name: "Read", tool_use_id: id });

function hookEntries(stream, handlers = [{}], transcript = "") {
  const events = readEvents(
    stream.map((event) => JSON.stringify(event)),
    [],
  );
  completeHookEntries(events, {
    inputLog: ["a", "b"].map(given).join("\n"),
    setup: { hooks: [{ PostToolUse: [{ hooks: handlers }] }] },
    transcript: () => transcript,
  });
  return events.timeline.filter(({ kind }) => kind === "hook");
}
const inputsOf = (...args) => hookEntries(...args).map(({ input }) => input);
const IN_TURN = [call("a"), listened, ran(), result("a"), call("b"), ran(), listened, result("b")];

test("each run gets its own call's input, and a listener is no run", () => {
  expect(inputsOf(IN_TURN)).toEqual([given("a"), given("b")]);
});

test("a run that could be for either of two calls gets no input", () => {
  const atOnce = [call("a"), call("b"), ran(), result("a"), ran(), result("b")];
  expect(inputsOf(atOnce)).toEqual([undefined, given("b")]);
  expect(inputsOf(IN_TURN, [{ async: true }])).toEqual([undefined, undefined]);
});

test("one of several hooks is named where the transcript tells its command", () => {
  const attachment = { hookName: "PostToolUse:Read", stdout: "{}", stderr: "", command: 'node "/x/mask.js"' };
  const entries = hookEntries(
    [call("a"), ran(), ran({ stdout: "{}" })],
    [{}, {}],
    JSON.stringify({ attachment }),
  );
  expect(entries.map(({ title }) => title)).toEqual([
    "PostToolUse:Read: success, exit 0",
    "PostToolUse:Read (node mask.js): success, exit 0",
  ]);
});

test("a listener is no run, whatever a shell prefix does to its output", () => {
  const wrapped = [ran({ stderr: `${LISTENER_MARK}audited\n` }), ran({ stdout: LISTENER_MARK })];
  expect(hookEntries([call("a"), ...wrapped])).toEqual([]);
});

test("a hook that is cancelled by another's interrupt did not time out", () => {
  const asked = (more) =>
    ran({ hook_name: "PermissionRequest:Read", hook_event: "PermissionRequest", ...more });
  const decision = { behavior: "deny", interrupt: true };
  const interrupts = asked({ stdout: JSON.stringify({ hookSpecificOutput: { decision } }) });
  const cancelled = asked({ outcome: "cancelled" });
  expect(hookEntries([call("a"), interrupts, result("a"), cancelled])).toHaveLength(1);
  expect(hookEntries([call("a"), interrupts, result("a"), call("b"), cancelled])).toHaveLength(2);
});

test("where the input of one prompt is missing, no run gets another's", () => {
  const submitted = JSON.stringify(ran({ hook_name: "UserPromptSubmit", hook_event: "UserPromptSubmit" }));
  const inputsFor = (...prompts) => {
    const events = readEvents([submitted, submitted], []);
    completeHookEntries(events, {
      inputLog: prompts
        .map((prompt) => JSON.stringify({ hook_event_name: "UserPromptSubmit", prompt }))
        .join("\n"),
      setup: { hooks: [{ UserPromptSubmit: [{ hooks: [{}] }] }] },
    });
    return events.timeline.map(({ input }) => input && JSON.parse(input).prompt);
  };
  expect(inputsFor("one", "two")).toEqual(["one", "two"]);
  expect(inputsFor("two")).toEqual([undefined, undefined]);
});

test("a listener does not mend settings whose hooks are no list", () => {
  const group = { hooks: [{ type: "command", command: "mask" }] };
  const cell = { version: "2.1.358", inside: { harness: "/harness" }, scenario: {} };
  const written = (groups) => {
    const layers = [{ scope: "user", settings: { hooks: { PreToolUse: groups } } }];
    const hooks = [layers[0].settings.hooks, { PreToolUse: [group] }];
    return withListeners(layers, { hooks, hookScopes: "all", mods: 0, layers }, cell)[0].settings.hooks
      .PreToolUse;
  };
  expect(written([group])).toHaveLength(2);
  expect(written(group)).toEqual(group);
});

test("a replacement that drops a line is a change only where the line is gone", () => {
  const before = (text) => beforeReplacement(text, { stdout: "A=1\nKEY=2" }, { stdout: "A=1" });
  expect(before("A=1")).toBe("A=1\nKEY=2");
  expect(before("A=1\nKEY=2")).toBeUndefined();
  expect(before("1\tA=1\n2\tKEY=2")).toBeUndefined();
});
