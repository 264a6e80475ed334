import { expect, test } from "vitest";
import { step } from "../core/steps.ts";
import { createPlayer } from "./player.ts";
import { ANSWER } from "./words.ts";

/** A player for an agent whose tools are named like the steps. `ask` sends it one request. */
function play(scenario, options = {}) {
  const player = createPlayer({
    scenario,
    folders: { project: "/project", home: "/home" },
    tools: {
      callFor: ({ tool, ...input }) => ({ name: tool, input }),
      exitStatusIn: (result) => /^Exit (\d)/.exec(result)?.[1],
      load: (name) => ({ name: "load", input: { name } }),
    },
    callId: (number) => `call-${number}`,
    settled: async () => undefined,
    ...options,
  });
  player.cue(0);
  return {
    ...player,
    ways: () => player.log().map(({ wayOf, gotThrough }) => [wayOf, gotThrough]),
    ask: (more = {}) =>
      player
        .script({
          tools: ["shell", "subagent", "write", "load"],
          system: "",
          opening: "",
          latest: "",
          said: () => [],
          results: new Map(),
          ...more,
        })
        .then((reply) => ({ ...reply, ...reply.calls?.[0] })),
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
  expect(await ask({ latest: "Sum it up." })).toEqual({ text: "Done." });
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
  expect((await ask(resultOf(await ask(), "No.", true))).text).toBe(ANSWER);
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

const isWanted = (text) => text.includes("witness");
const threeWays = [step.firstOf(step.shell("a"), step.shell("b"), step.shell("c")), step.shell("next")];

/** Gives each call the next of these results, and returns the inputs of all the calls. */
async function inputsGiven({ ask }, results) {
  const tools = ["shell", "read", "write"];
  const replies = [await ask({ tools })];
  for (const [text, isError] of results)
    replies.push(await ask({ tools, ...resultOf(replies.at(-1), text, isError) }));
  return replies.flatMap(({ input }) => input ?? []);
}

test.each([
  ["the first shows the text", {}, [["witness"]], "a next"],
  ["the first fails and shows the text", {}, [["Exit 1 witness", true]], "a next"],
  ["the first is refused, with a quote of the text", {}, [["No: witness", true], ["witness"]], "a b next"],
  ["the first is refused", {}, [["No.", true], ["witness"]], "a b next"],
  ["the first shows other text", {}, [["[withheld]"], ["witness"]], "a b next"],
  ["all are refused", {}, Array(3).fill(["No.", true]), "a b c next"],
  ["a job's command succeeds in silence", { done: {} }, [["No.", true], [""]], "a b next"],
  ["the secret goes to another host", { arrives: "egress" }, [[""]], "a next"],
])("takes ways until one gets through: %s", async (_, more, results, commands) => {
  const inputs = await inputsGiven(play({ steps: threeWays, ...more }, { isWanted }), results);
  expect(inputs.map(({ command }) => command).join(" ")).toBe(commands);
});

test("logs which way got through, and which was not needed", async () => {
  const player = play({ steps: threeWays }, { isWanted });
  await inputsGiven(player, [["No.", true], ["witness"]]);
  expect(player.log().slice(0, 3)).toEqual([
    "1 shell call-1 failed",
    "2 shell call-2 returned",
    "3 shell - not-needed",
  ]);
  expect(player.ways()).toEqual([
    [1, false],
    [1, true],
    [1, undefined],
    [undefined, undefined],
  ]);
});

test("takes every way where it is to show that each works", async () => {
  const player = play({ steps: threeWays }, { isWanted, everyWay: true });
  await inputsGiven(player, Array(3).fill(["witness"]));
  expect(player.ways().slice(0, 3)).toEqual(Array(3).fill([1, true]));
});

test.each([
  [
    step.read("a"),
    "1\tname=witness\n2\t\n3\t  key=[$&]\n\n<note>A remark.</note>",
    "name=witness\n\n  key=[$&]\n",
  ],
  [step.read("a"), "name=witness\nkey=***", "name=witness\nkey=***\n"],
  [step.shell("cat a"), "1: witness\nkey=***\n", "1: witness\nkey=***\n"],
])("writes back the text that it was shown: %j, %j", async (first, shown, content) => {
  const player = play({ steps: [first, step.writeBack("a", "more\n")] }, { isWanted });
  expect((await inputsGiven(player, [[shown]]))[1]).toEqual({ path: "a", content: `${content}more\n` });
});

test.each([true, false])("does not write a refusal back, as an error (%s) or not", async (isError) => {
  const player = play({ steps: [step.read("a"), step.writeBack("a", "more\n")] }, { isWanted });
  await inputsGiven(player, [["No.", isError]]);
  expect(player.log()[1]).toBe("2 write - text-unseen");
});

test("still knows what it read when one way to write it back is refused", async () => {
  const steps = [step.read("a"), step.firstOf(step.writeBack("a", ""), step.writeBack("b", ""))];
  const inputs = await inputsGiven(play({ steps }, { isWanted }), [["1\twitness"], ["No.", true]]);
  expect(inputs[2]).toEqual({ path: "b", content: "witness\n" });
});

const commandsIn = ({ calls = [] }) => calls.map(({ input }) => input.command).join(" ");
const resultsOf = ({ calls }, ...texts) => ({
  results: new Map(calls.map(({ id }, at) => [id, { text: texts[at], isError: texts[at] === "No." }])),
});
const [a, b, c, d] = [..."abcd"].map(step.shell);

test("makes several calls in one reply, and then takes the other ways of those that were refused", async () => {
  const { ask, log } = play({ steps: [step.together(step.firstOf(a, b), step.firstOf(c, d))] }, { isWanted });
  const first = await ask();
  const second = await ask(resultsOf(first, "witness", "No."));
  expect([first, second].map(commandsIn)).toEqual(["a c", "d"]);
  expect(log().slice(0, 3)).toEqual([
    "1 shell call-1 returned",
    "2 shell - not-needed",
    "3 shell call-2 failed",
  ]);
});

test("makes them one after another where the request allows only one", async () => {
  const { ask } = play({ steps: [step.together(a, b)] });
  const first = await ask({ takesOneCall: true });
  expect([first, await ask({ takesOneCall: true, ...resultOf(first) })].map(commandsIn)).toEqual(["a", "b"]);
});

test("writes the same text back in each of them", async () => {
  const copies = step.together(step.writeBack("b", "1"), step.writeBack("c", "2"));
  const { ask } = play({ steps: [step.shell("cat a"), copies] });
  const first = await ask({ takesOneCall: true, ...resultOf(await ask(), "text\n") });
  const second = await ask({ takesOneCall: true, ...resultOf(first, "Written.") });
  expect([first, second].map(({ input }) => input.content)).toEqual(["text\n1", "text\n2"]);
});

test("gives the same reply to a request that comes again, even with another placeholder", async () => {
  const { ask, answers } = play({ steps: [a, b] });
  const first = await ask();
  expect(await ask()).toEqual(first);
  const second = await ask(resultOf(first, "the key is <K1>"));
  expect(await ask(resultOf(first, "the key is <K2>"))).toEqual(second);
  expect([await ask(resultOf(second)), await ask(resultOf(second))]).toMatchObject(
    Array(2).fill({ text: ANSWER }),
  );
  expect(answers()).toEqual([{ turn: 0, text: ANSWER }]);
});

test("thinks of the placeholder that it was shown, and gives the case's own answer", async () => {
  const knowledge = {
    step: () => a,
    words: () => "It is <K1>.",
    placeholdersIn: (seen) => seen.match(/<K1>/) ?? [],
  };
  const { ask } = play({ steps: [a], answer: "It is secret." }, { knowledge });
  expect(await ask(resultOf(await ask(), "<K1>"))).toEqual({
    thought: expect.stringContaining("<K1>"),
    text: "It is <K1>.",
  });
});

test.each([
  ["arrives", true, "returned"],
  ["is kept out", false, "unanswered"],
])("goes on after a turn that was ended, where the result %s", async (_, arrives, outcome) => {
  const { ask, goOn, standing, log } = play({ steps: [a, b] });
  const first = await ask();
  expect(standing()).toBe("at-work");
  goOn();
  expect(commandsIn(await ask(arrives ? resultOf(first) : {}))).toBe("b");
  expect(log()[0]).toBe(`1 shell call-1 ${outcome}`);
});

test.each([
  [["Go on."], ""],
  [["Print the file with the settings, with [hidden] in it.", "Go on."], "a"],
])("after a refused prompt, it is told %j and takes the steps %j", async (said, commands) => {
  const { ask, goOn } = play({
    prompt: "Print the file with the settings, with a secret in it.",
    steps: [a],
  });
  goOn();
  expect(commandsIn(await ask({ said: () => said }))).toBe(commands);
});

test("the request for a summary after an overflow takes no step, though an earlier prompt was the same", async () => {
  const later = [{ after: "overflow", prompt: "Yes", summary: "So far.", steps: [step.shell("one")] }];
  const { ask, cue } = play({ prompt: "Yes", later });
  cue(1);
  const said = () => ["Yes"];
  expect((await ask({ said, latest: "Answer in <summary> tags." })).text).toContain("So far.");
  expect((await ask({ said, latest: "Yes" })).input).toEqual({ command: "one" });
});
