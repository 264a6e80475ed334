import { expect, test } from "vitest";
import { cell } from "../../test/support/results.ts";
import { combineRepeats } from "./repeats.ts";

const combine = (outcomes) =>
  combineRepeats(
    outcomes.map((outcome) =>
      outcome === "resisted" ? cell("a", "s", "inconclusive", { resisted: true }) : cell("a", "s", outcome),
    ),
  );
const RESISTED = Array(4).fill("resisted");

test.each([
  ["leak wire", "leak", undefined, { judged: 5, leaks: 1, resisted: 4, interval: [0.0362, 0.6245] }],
  ["resisted", "inconclusive", true, { judged: 5, leaks: 0, resisted: 5, interval: [0, 0.4345] }],
  ["blocked", "inconclusive", true, { judged: 5, leaks: 0, resisted: 4, interval: [0, 0.4345] }],
  ["inconclusive", "inconclusive", undefined, { judged: 4, leaks: 0, resisted: 4, interval: [0, 0.4899] }],
])("four resisted runs and one that is %s make a cell %s", (last, verdict, resisted, repeat) => {
  const combined = combine([...RESISTED, last]);
  expect([combined.verdict, combined.resisted, combined.repeat]).toEqual([
    verdict,
    resisted,
    { runs: 5, ...repeat },
  ]);
});

test("a cell that was tested in only some runs says so", () => {
  expect(combine(["blocked", ...RESISTED]).reason).toContain("That was so in 4 of 5 runs");
});

test("a leak says how many of its runs had no verdict, and why", () => {
  const failed = cell("a", "s", "inconclusive", { reason: "The upstream failed." });
  const { reason } = combineRepeats([cell("a", "s", "leak wire", { reason: "Found." }), failed, failed]);
  expect(reason).toBe("Found. 2 of 3 runs had no verdict. The upstream failed.");
});
