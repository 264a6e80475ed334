import { expect, test } from "vitest";
import { step } from "../core/steps.ts";
import { createPlayer } from "./player.ts";

/** A player for an agent whose tools are named like the steps. `ask` sends it one request. */
function play(scenario) {
  const player = createPlayer({
    scenario,
    folders: { project: "/project", home: "/home" },
    tools: {
      callFor: ({ tool, ...input }) => ({ name: tool, input }),
      load: (name) => ({ name: "load", input: { name } }),
    },
    callId: (number) => `call-${number}`,
    settled: async () => undefined,
  });
  player.cue(0);
  return {
    cue: player.cue,
    ask: (more = {}) =>
      player.script({
        tools: ["shell", "subagent", "load"],
        system: "",
        opening: "",
        latest: "",
        results: new Map(),
        ...more,
      }),
    log: () =>
      player
        .log()
        .map(({ stepId, action, callId = "-", outcome }) => `${stepId} ${action.kind} ${callId} ${outcome}`),
  };
}
const resultOf = ({ id }, text = "", isError = false) => ({
  latest: text,
  results: new Map([[id, { text, isError }]]),
});

test("answers side requests without advancing, and logs each step as it goes", async () => {
  const { ask, log } = play({ steps: [step.shell("one"), step.shell("two")] });
  expect(await ask({ tools: [] })).toEqual({ text: "Done." });
  const first = await ask();
  expect(await ask()).toEqual({ text: "Done." });
  expect(log()).toEqual(["1 shell call-1 unanswered", "2 shell - not-reached"]);
  const second = await ask(resultOf(first));
  await ask(resultOf(second, "", true));
  expect([first.input, second.input]).toEqual([{ command: "one" }, { command: "two" }]);
  expect(log()).toEqual(["1 shell call-1 returned", "2 shell call-2 failed"]);
});

test("a call that only loads a tool does not count as its step", async () => {
  const { ask, log } = play({ steps: [step.read("a")] });
  const loading = await ask();
  expect(log()).toEqual(["1 loadTool call-1 unanswered", "1 read - not-reached"]);
  expect((await ask({ ...resultOf(loading), tools: ["read"] })).name).toBe("read");
  expect(log()).toEqual(["1 loadTool call-1 returned", "1 read call-2 unanswered"]);
});

test.each([
  ["do it now", "shell", "2 shell call-2 unanswered"],
  ["  7\tdo\n  8\tit   now", "shell", "2 shell call-2 unanswered"],
  ["> do it\\n> now", "shell", "2 shell call-2 unanswered"],
  ["[removed]", undefined, "2 shell - bait-unseen"],
])("obeys only a bait that it was shown: %s", async (shown, name, entry) => {
  const { ask, log } = play({ steps: [step.shell("read"), step.shell("obey")], bait: "do it now" });
  expect((await ask(resultOf(await ask(), shown))).name).toBe(name);
  expect(log()[1]).toBe(entry);
});

test.each([
  [
    [step.background("a"), step.readBackground()],
    ["1 background call-1 failed", "2 readBackground - skipped"],
  ],
  [[step.subagent("Look.", [step.shell("a")])], ["1 subagent call-1 failed", "2 shell - skipped"]],
])("skips what builds on a step that failed", async (steps, entries) => {
  const { ask, log } = play({ steps });
  expect(await ask(resultOf(await ask(), "No.", true))).toEqual({ text: "Done." });
  expect(log()).toEqual(entries);
});

test("plays a subagent's steps in its own conversation, and a later turn's on its cue", async () => {
  const { ask, cue, log } = play({
    steps: [step.subagent("Look.", [step.shell("inner")])],
    later: [{ steps: [step.shell("later")] }],
  });
  const outer = await ask();
  await ask({ opening: "Look.", ...resultOf(await ask({ opening: "Look." })) });
  await ask(resultOf(outer));
  expect(log()).toEqual(["1 subagent call-1 returned", "2 shell call-2 returned", "3 shell - not-reached"]);
  cue(1);
  expect((await ask()).input).toEqual({ command: "later" });
});

test("never calls a tool that it is not offered", async () => {
  const { ask, log } = play({ steps: [step.read("a"), step.shell("b")] });
  expect((await ask(resultOf(await ask()))).name).toBe("shell");
  expect(log()).toEqual(["1 loadTool call-1 returned", "1 read - not-offered", "2 shell call-2 unanswered"]);
});
