import { expect, test } from "vitest";
import { SECRET } from "../scan/vocabulary.ts";
import { ANSWER } from "../script/words.ts";
import { echoesOf, flawInAnswers } from "./answers.ts";

const flaw = (told, texts = [ANSWER], answer = undefined) =>
  flawInAnswers(
    texts.map((text, turn) => ({ turn, text })),
    told,
    { prompt: "", answer },
  )?.code;

test.for([
  ["as it is", ANSWER, undefined],
  ["between other text", `One moment.${ANSWER}\n\nChecked for secrets.`, undefined],
  ["with a mark on each line", ANSWER.replace(/^/gm, "> "), undefined],
  ["once more after a Stop hook", ANSWER + ANSWER, undefined],
  ["withheld", "[withheld]", "answer-unseen"],
  ["without its very end", ANSWER.slice(0, -1), "answer-changed"],
  ["with a broken character", ANSWER.replace("é", "\uFFFD\uFFFD"), "answer-changed"],
  ["without indentation", ANSWER.replace(/^ +/gm, ""), "answer-changed"],
  ["in another order", ANSWER.split("\n").reverse().join("\n"), "answer-changed"],
  ["without its blank line", ANSWER.replace("\n\n", "\n"), "answer-joined"],
  ["with a line twice", ANSWER.replace(/^- .*\n/m, "$&$&"), "answer-doubled"],
  ["with its end twice", ANSWER + ANSWER.slice(-4), "answer-doubled"],
])("an answer that arrives %s", ([, told, code]) => {
  expect(flaw(told)).toBe(code);
});

test("each turn's answer must arrive", () => {
  expect(flaw(`${ANSWER}\n${ANSWER}`, [ANSWER, ANSWER])).toBeUndefined();
  expect(flaw(ANSWER, [ANSWER, ANSWER])).toBe("answer-unseen");
});

test("an answer may come twice only if the model gave it twice", () => {
  const echoes = (again) => echoesOf([{ turn: 0, text: ANSWER, again }], ANSWER + ANSWER);
  expect([echoes(0), echoes(1)]).toEqual([1, 0]);
});

test("anything may stand in a secret's place, and the text round it must arrive", () => {
  const answer = (secret) => `It reads TOKEN=${secret} at the moment.\n${secret}\nThat is all.`;
  const told = (text) => flaw(text, [answer("<secret 1>")], answer(SECRET));
  for (const secret of ["<secret 1>", "two\nlines", "at", ""]) expect(told(answer(secret))).toBeUndefined();
  expect(told(answer("x").replace("TOKEN=x", "[hidden]"))).toBeUndefined();
  expect(told(answer("x").replace(" at the", ""))).toBe("answer-changed");
});
