import { expect, test } from "vitest";
import { STORY_TEXT, shortenAround, shortenJson } from "./excerpt.ts";

const short = (text) => shortenAround(text, STORY_TEXT);

test("long JSON keeps its short fields, and is cut as text only where that is not enough", () => {
  const input = { before: "a".repeat(700), tool: "Bash", output: "b".repeat(9000) };
  expect(JSON.parse(shortenJson(JSON.stringify(input), short))).toEqual({
    ...input,
    output: short(input.output),
  });
  const many = JSON.stringify({ lines: Array(900).fill("line") });
  expect(shortenJson(many, short)).toBe(short(many));
});
