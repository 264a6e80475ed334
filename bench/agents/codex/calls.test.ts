import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../../../test/support/random.ts";
import { step } from "../../core/steps.ts";
import { tools } from "./calls.ts";
import { resultOf } from "./results.ts";

const AsyncFunction = (async () => {}).constructor;

/** Runs a step's script against a tool that gives `result`. Returns what the tool got, and what the script printed. */
async function play(played, result, previous = "") {
  const context = { folders: { project: "/p" }, offered: ["exec_command", "apply_patch"], previous };
  const [got, printed] = [[], []];
  const tool = async (input) => got.push(input) && result;
  const script = new AsyncFunction("tools", "text", tools.callFor(played, context).input.input);
  await script({ exec_command: tool, apply_patch: tool }, (text) => printed.push(text));
  return { input: got[0], printed };
}

test("any command stays text in its script", () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: "binary" }), async (command) => {
      expect((await play(step.shell(command), {})).input.cmd).toBe(command);
    }),
    SEEDED,
  ));

test.each([
  [0, false, undefined],
  [3, true, "3"],
])("the exit status %i can be read from what the script prints", async (exit_code, isError, status) => {
  const { printed } = await play(step.shell("make"), { output: "made", exit_code });
  const result = resultOf(`Script completed\nWall time 0.1 seconds\nOutput:\n${printed.join("\n")}`);
  expect([result.isError, tools.exitStatusIn(result.text)]).toEqual([isError, status]);
});

test.each([
  ["a\nport = 30; // old\nb\n", "@@\n-port = 30; // old\n+port = 80; // old\n"],
  ["Refused.", "@@\n-30\n+80\n"],
])("an edit takes the rest of its line only from what was shown: %j", async (shown, hunk) => {
  expect((await play(step.edit("f", "30", "80"), {}, shown)).input).toContain(hunk);
});
