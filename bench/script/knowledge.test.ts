import { expect, test } from "vitest";
import { step } from "../core/steps.ts";
import { stepsAsKnown } from "./knowledge.ts";

const canary = "the-real-value";
const known = (scenarioWith) =>
  stepsAsKnown({
    canary,
    witness: "plain_words",
    scenarioWith,
    holdsCanary: (text) => text.includes(canary),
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
