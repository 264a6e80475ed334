import { diffWords } from "diff";
import { expect, test } from "vitest";
import { shortenAround } from "../support/excerpt.ts";
import { shortenAlike } from "./change.ts";

const CANARY = "madeUpCanaryValue";
const lines = (count, line = (at) => `line ${at} of the listing`) =>
  Array.from({ length: count }, (_, at) => line(at)).join("\n");
const changedIn = ({ before, after }) =>
  diffWords(before, after)
    .filter(({ added, removed }) => added || removed)
    .map(({ value }) => value.trim());

test("a long text keeps the part that matters", () => {
  const text = `${lines(300)}\nKEY=${CANARY}\n${lines(300)}`;
  const short = shortenAround(text, 1200, text.indexOf(CANARY));
  expect(short).toContain(`KEY=${CANARY}\nline 0`);
  expect(short.length).toBeLessThan(1300);
});

test("the cut of a change shows that change and no other", () => {
  const before = `${lines(300)}\nKEY=${CANARY}\n${lines(300)}`;
  const short = shortenAlike({ before, after: before.replace(CANARY, "hidden") }, CANARY);
  expect(changedIn(short)).toEqual([CANARY, "hidden"]);
  expect(short.before.length).toBeLessThan(1200);
});

test.each([60, 2000])("of changes in each of %i lines, that of the canary stays", (count) => {
  const before = `${lines(count)}\nKEY=${CANARY}\n${lines(count)}`;
  const after = before.replaceAll("listing", "list").replace(CANARY, "hidden");
  const short = shortenAlike({ before, after }, CANARY);
  expect(new Set(changedIn(short))).toEqual(new Set(["listing", "list", CANARY, "hidden"]));
  expect(short.before.length).toBeLessThan(1400);
});
