import { expect, test } from "vitest";
import { entriesOf, hooksIn } from "./log.ts";

const runsIn = (...texts) =>
  hooksIn(entriesOf(texts.map((text) => `2026-12-29T04:42:54.302Z [DEBUG] ${text}\n`).join(""))).map(
    ({ hook }) => hook,
  );

test("each run of a hook is read once, whether or not it printed anything", () => {
  const runs = runsIn(
    "Hooks: PreToolUse:Read [true] finished with status 0 (15ms)",
    "Hooks: PreToolUse:Read [./check.sh] finished with status 1 (11ms)",
    JSON.stringify("Hook PreToolUse:Read (PreToolUse) error: status code 1\nstdout:\na\nstderr:\nb"),
    "Hooks: PreToolUse:Read [./note.sh] (plugin notes@inline) finished with status 0 (11ms)",
    JSON.stringify("Hook PreToolUse:Read (PreToolUse) success:\nstderr:\nnoted"),
    "Hook PostToolUse:Read (PostToolUse) cancelled:",
  );
  expect(
    runs.map(({ hook_event, outcome, exit_code, stdout, stderr }) => [
      hook_event,
      outcome,
      exit_code,
      stdout,
      stderr,
    ]),
  ).toEqual([
    ["PreToolUse", "success", 0, "", ""],
    ["PreToolUse", "error", 1, "a", "b"],
    ["PreToolUse", "success", 0, "", "noted"],
    ["PostToolUse", "cancelled", undefined, "", ""],
  ]);
});

test("an answer in JSON keeps its decision where the log's mask has taken a quote", () => {
  const masked = '{"reason":"It holds password=[REDACTED],"decision":"block"}';
  const [run] = runsIn(JSON.stringify(`Hook UserPromptSubmit (UserPromptSubmit) success:\n${masked}`));
  expect(JSON.parse(run.stdout).decision).toBe("block");
});
