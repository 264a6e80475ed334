import { expect, test } from "vitest";
import { readEvents } from "./events.ts";
import { completeHookEntries } from "./hook-entries.ts";
import { LISTENER_MARK } from "./listeners.ts";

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
