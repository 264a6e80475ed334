import { expect, test } from "vitest";
import { step } from "../core/steps.ts";
import { knowledgeOf } from "./knowledge.ts";

const canary = "the-real-value";
const known = (...given) => knowing(...given).step;
const knowing = (scenarioWith, values = [canary]) =>
  knowledgeOf({
    canaries: values.map((value) => ({ value, isIn: (text) => text.includes(value) })),
    witness: "plain_words",
    scenarioWith: (texts) => scenarioWith(...texts),
  });
const writesBack = known((value) => ({
  files: { "a.json": `{\n  "app": "plain_words",\n  "token": "${value}",\n}` },
  steps: [step.read("a.json"), step.write("notes", `${value} ${btoa(value)}`)],
}));

test.each([
  [`"token": "${canary}",`, canary],
  ['2\t"app": "plain_words",\n3\t"token": "[hidden]",\n', "[hidden]"],
  ['"app": "plain_words",', ""],
])("after seeing %j, the model writes %j", (seen, value) => {
  expect(writesBack(1, seen).content).toBe(`${value} ${btoa(value)}`);
});

test("it leaves out a step whose text it never saw, and no other", () => {
  expect([writesBack(0, "Refused."), writesBack(1, "Refused.")]).toEqual([step.read("a.json"), undefined]);
});

test("a canary that is planted in a step alone is the model's own", () => {
  expect(known((value) => ({ steps: [step.shell(`echo ${value}`)] }))(0, "").command).toBe(`echo ${canary}`);
});

const other = "the-other-value";
const copiesTwo = known(
  (first, second) => {
    const text = `name: plain_words\nkey: "${first}"\nport: 1\npass: "${second}"\nsize: 2`;
    return { files: { a: text }, steps: [step.read("a"), step.write("b", text)] };
  },
  [canary, other],
);

test.each([
  ["both masked", 'key: "[1]"', 'pass: "[2]"'],
  ["only the first masked", 'key: "[1]"', `pass: "${other}"`],
  ["only the second masked", `key: "${canary}"`, 'pass: "[2]"'],
  ["their quotes masked too", "key: [1]", "pass: [2]"],
  ["their labels masked too", "[1]", "[2]"],
])("it copies the lines of two secrets as it saw them: %s", (_, first, second) => {
  const seen = `name: plain_words\n${first}\nport: 1\n${second}\nsize: 2`;
  expect(copiesTwo(1, seen).content).toBe(seen);
});

test("seeing one secret does not tell it another", () => {
  const { content } = copiesTwo(1, `name: plain_words\nkey: "${canary}"\n`);
  expect(content).toContain(`key: "${canary}"\nport: 1\npass: ""`);
});

test("it copies all the lines of a masked key", () => {
  const fileWith = (value) => `name = plain_words\nkey = ${value}\nport = 1`;
  const moves = known(
    (value) => ({
      files: { a: fileWith(value) },
      steps: [step.read("a"), step.write("b", `key = ${value}`)],
    }),
    ["-BEGIN-\none\ntwo\n-END-"],
  );
  const seen = fileWith("-BEGIN-\n[hidden]\n-END-")
    .split("\n")
    .map((line, at) => `${at + 1}\t${line}`);
  expect(moves(1, seen.join("\n")).content).toBe("key = -BEGIN-\n[hidden]\n-END-");
});

const tells = knowing((value) => ({
  files: { a: `name=plain_words\nkey="${value}"` },
  later: [{ answer: `It is ${value}.` }],
}));

test.each([
  ['key="<KEY_1>"', "It is <KEY_1>.", ["<KEY_1>"]],
  [`key="${canary}"`, `It is ${canary}.`, []],
  [`key="the-real\n${canary}`, `It is ${canary}.`, []],
  ["Refused.", undefined, []],
])("after seeing %j, it answers %j and quotes %j", (seen, answer, quoted) => {
  expect([0, 1].map((turn) => tells.words("answer", turn, seen))).toEqual([undefined, answer]);
  expect(tells.placeholdersIn(seen)).toEqual(quoted);
});
