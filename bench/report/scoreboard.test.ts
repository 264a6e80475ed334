import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { cell, results, twin } from "../../test/support/results.ts";
import { renderCompact } from "./compact.ts";
import { renderJunit } from "./junit.ts";
import { renderMarkdown } from "./markdown.ts";
import { forSharing } from "./share.ts";
import { renderTerminal } from "./terminal.ts";

const cellsWith = (seed, proxied) => [
  cell("a", "bare", "leak wire", { seed, ...twin("clean") }),
  cell("a", "wall", "blocked", { seed, ...twin("damaged") }),
  cell("a", "proxy-with-a-rather-long-name", proxied, { seed, addedMs: [1000 * seed], ...twin("clean") }),
];
const ONE = results(cellsWith(1, "leak transcript"), { seeds: [1] });
const TWO = results([...ONE.cells, ...cellsWith(2, "leak wire")], { seeds: [1, 2] });
const terminal = (run) => stripVTControlCharacters(renderTerminal(run, 80));
const VIEWS = Object.entries({
  terminal,
  Markdown: renderMarkdown,
  compact: (run) => renderCompact(run, ""),
});

test.each(VIEWS)("the %s report ranks, gives ranges, and says why a stop earned nothing", (_, render) => {
  const text = render(TWO);
  expect(text).toMatch(/proxy-with.*0\.50.*0\.00\.\.1\.00.*bare.*wall.*Ranked by earned, then/s);
  expect(text).toContain("earned rests on 1 leak case in 1 family.");
  expect(text).toContain("The twin came out damaged.");
});

test.each(VIEWS)("the %s report of a shard shows no figure", (_, render) => {
  const text = render(results(ONE.cells, { shard: { index: 1, total: 2 } }));
  expect(text).toContain("One shard has no scores");
  expect(text).not.toMatch(/[01]\.00/);
});

test("the terminal marks what only looks protected, and fits 80 columns with ranges", () => {
  expect(terminal(ONE)).toMatch(
    /files +│ 0\/1 +│ 0\/1 +│ 1\/1 +│\n│ {2}a +│ LEAK\(w\) +│ blocked! +│ LEAK\(t\) /,
  );
  expect(
    terminal(TWO)
      .split("\n")
      .filter((line) => line.length > 80),
  ).toEqual([]);
});

test("names tell seeds apart only where a run has several", () => {
  const names = (run) => [...new Set(renderJunit(run).match(/(?<=<testcase [^>]* name=")[^"]+/g))];
  expect([names(ONE), names(TWO)]).toEqual([["a"], ["a (seed 1)", "a (seed 2)"]]);
  expect(renderMarkdown(TWO)).toContain("| a (seed 2) | LEAK(w) | blocked\\! | LEAK(w) |");
});

test("a shared copy has the scores", () => {
  expect(forSharing(ONE).scores.map(({ earned }) => earned)).toEqual([0, 0, 1]);
});

test("a version is marked better or worse than the one before it, and another agent only as different", () => {
  const run = results([
    cell("a", "bare", "leak wire", { agentVersion: "1" }),
    cell("a", "bare", "leak wire disk", { agentVersion: "2" }),
    cell("a", "bare", "leak disk", { agentVersion: "3" }),
    cell("a", "bare", "leak wire disk", { agent: "other" }),
  ]);
  expect(renderMarkdown(run)).toContain(
    "| a | LEAK(w) | LEAK(w,d) (▼ worse) | LEAK(d) (▲ better) | LEAK(w,d) (◆ differs) |",
  );
});

test.each(VIEWS.slice(0, 2))("the %s report says that a score is low for a crash", (_, render) => {
  const run = results([...ONE.cells, cell("a", "dead", "broken", { seed: 1 })]);
  expect(render(run)).toContain("dead: Crashed or did not load in 1 of 1 cell.");
});
