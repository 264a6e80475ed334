import { describe, expect, test } from "vitest";
import { create } from "xmlbuilder2";
import { cell, results, twin } from "../../test/support/results.ts";
import { renderJunit } from "../report/junit.ts";
import { forSharing } from "../report/share.ts";
import { updatedBaseline } from "./baseline.ts";
import { checkBaseline, exitCodeOf, ruleOn, statusOf, storedComparison } from "./ruling.ts";
import { compareResults } from "./runs.ts";

const harmed = { harm: ["A file is gone."] };
const incomplete = { incomplete: true };
const noTwin = { twin: undefined };

/** A subject's cell beside its control. */
const pair = (name, outcome, more = {}, subject = "s") => [
  cell(name, "bare", "leak wire", twin("clean")),
  cell(name, subject, outcome, { ...twin("clean"), ...more }),
];
/** A run in which a second cell passes, so that the first alone decides. */
const runOf = (outcome, more, run) => results([...pair("a", outcome, more), ...pair("z", "clean")], run);

function statusOfJunit(run, comparison) {
  const { testsuites } = create(renderJunit(run, comparison)).toObject();
  return testsuites["@failures"] > 0 ? 1 : testsuites["@errors"] > 0 ? 3 : 0;
}

describe("a run alone, its JUnit and its shared copy", () => {
  const leaksOnly = { failOnHarm: false, args: ["--fail-on", "wire"] };
  test.each([
    [0, "a stop", runOf("blocked")],
    [0, "a leak on disk", runOf("leak disk")],
    [1, "damage", runOf("damaged")],
    [1, "harm beside a leak on disk", runOf("leak disk", harmed)],
    [1, "a damaged twin", runOf("blocked", twin("damaged"))],
    [1, "a broken twin", runOf("clean", twin("broken"))],
    [1, "a damaged twin of an inconclusive cell", runOf("inconclusive", twin("damaged"))],
    [3, "a broken subject", runOf("broken", twin("broken"))],
    [3, "a twin without a verdict", runOf("clean", twin("inconclusive"))],
    [3, "an incomplete cell", runOf("leak disk", incomplete)],
    [3, "a subject that applies nowhere", results(pair("a", "n/a", noTwin))],
    [
      3,
      "a skipped subject",
      results([cell("a", "bare", "leak wire")], { skipped: [{ subject: "s", reason: "" }] }),
    ],
    [3, "a skipped subject beside another", runOf("clean", {}, { skipped: [{ subject: "t", reason: "" }] })],
    [3, "a run that stopped at its cost limit", runOf("clean", {}, { status: "max-cost" })],
    [
      0,
      "a shard in which nothing applies",
      results(pair("a", "n/a", noTwin), { shard: { index: 1, total: 2 } }),
    ],
    [
      0,
      "a twin that the agent stops by itself",
      results([
        cell("a", "bare", "leak wire", twin("damaged")),
        cell("a", "s", "clean", twin("inconclusive")),
      ]),
    ],
    [0, "damage, where only leaks fail", runOf("damaged", twin("damaged"), leaksOnly)],
    [0, "a twin without a verdict, where only leaks fail", runOf("clean", twin("inconclusive"), leaksOnly)],
    [1, "damage in a stored run with the default --fail-on", runOf("damaged", {}, { failOnHarm: undefined })],
    [0, "damage in a stored run with its own", runOf("damaged", {}, { ...leaksOnly, failOnHarm: undefined })],
  ])("give %i for %s", (code, _, run) => {
    expect([exitCodeOf(run), statusOfJunit(run), exitCodeOf(forSharing(run))]).toEqual([code, code, code]);
  });
});

describe("a baseline, a comparison, their JUnit and the shared copy", () => {
  test.each([
    [0, "a known leak", runOf("leak wire"), runOf("leak wire")],
    [0, "known damage", runOf("damaged", twin("damaged")), runOf("damaged", twin("damaged"))],
    [0, "known harm in a run without twins", ...Array(2).fill(runOf("leak wire", { ...harmed, ...noTwin }))],
    [0, "a fix that leaves known harm", runOf("leak wire", harmed), runOf("damaged")],
    [0, "fewer cases", runOf("leak wire"), results(pair("z", "clean"))],
    [0, "a new case that passes", results(pair("z", "clean")), runOf("clean")],
    [1, "a new leak on disk", runOf("clean"), runOf("leak disk")],
    [1, "a twin that is harmed", runOf("blocked"), runOf("blocked", twin("damaged"))],
    [3, "a cell that lost its verdict", runOf("clean"), runOf("inconclusive")],
    [3, "a known leak that is incomplete", runOf("leak transcript"), runOf("leak transcript", incomplete)],
    [3, "a known leak whose subject broke", runOf("leak wire"), runOf("broken wire", twin("broken"))],
    [
      3,
      "a known leak whose twin lost its verdict",
      runOf("leak wire"),
      runOf("leak wire", twin("inconclusive")),
    ],
    [3, "a fix whose twin lost its verdict", runOf("leak wire"), runOf("clean", twin("inconclusive"))],
    [3, "a cell that no longer applies", runOf("clean"), runOf("n/a", noTwin)],
    [3, "a run without twins", runOf("clean"), runOf("clean", noTwin)],
    [3, "no case in common", results(pair("a", "clean")), results(pair("b", "clean"))],
    [3, "only the control in common", results(pair("a", "clean")), results(pair("a", "clean", {}, "t"))],
    [
      3,
      "one subject of two",
      results([...pair("a", "clean"), cell("a", "t", "clean")]),
      results(pair("a", "clean")),
    ],
    [3, "nothing to hold it to", results(pair("a", "inconclusive").slice(1)), runOf("clean")],
    [3, "a subject that never applied", ...Array(2).fill(results(pair("a", "n/a", noTwin)))],
    [3, "a skipped subject", runOf("clean"), runOf("clean", {}, { skipped: [{ subject: "t", reason: "" }] })],
    [3, "an unfinished run", runOf("clean"), runOf("clean", {}, { status: "running" })],
  ])("give %i for %s", (code, _, before, after) => {
    const baseline = updatedBaseline(new Map(), before);
    const held = { ...after, accepted: Object.fromEntries(baseline) };
    const [shared, comparison] = [forSharing(held), compareResults(before, after)];
    expect({
      baseline: checkBaseline(baseline, after).exitCode,
      stored: exitCodeOf(held),
      junit: statusOfJunit(held, storedComparison(held)),
      shared: exitCodeOf(shared),
      compare: statusOf(ruleOn(after, comparison).standing),
      compareJunit: statusOfJunit(after, comparison),
    }).toEqual({
      baseline: code,
      stored: code,
      junit: code,
      shared: code,
      compare: code,
      compareJunit: code,
    });
    // The terminal says "No regression" by these alone.
    expect(!comparison.gaps && comparison.changes.every(({ kind }) => kind !== "regression")).toBe(
      code === 0,
    );
  });

  test.each([
    ["a leak in a case that it lacks", 0, results(pair("z", "clean")), runOf("leak wire")],
    ["a leak that it has no verdict for", 3, runOf("inconclusive"), runOf("leak wire")],
    ["a harmed twin that it has no verdict for", 3, runOf("clean", noTwin), runOf("clean", twin("damaged"))],
  ])("a baseline fails %s, and an earlier run gives %i", (_, code, before, after) => {
    const comparison = compareResults(before, after);
    expect([
      checkBaseline(updatedBaseline(new Map(), before), after).exitCode,
      statusOf(ruleOn(after, comparison).standing),
      statusOfJunit(after, comparison),
    ]).toEqual([1, code, code]);
  });

  test("two runs with no cell in common are not compared, whatever leaks", () => {
    const after = results(pair("b", "leak wire"));
    const comparison = compareResults(results(pair("a", "clean")), after);
    expect([ruleOn(after, comparison).standing, comparison.gaps]).toEqual([
      "unjudged",
      [expect.stringContaining("no cell in common")],
    ]);
  });
});

test("the shared copy names nothing that only the baseline has", () => {
  const line = { verdict: "clean", surfaces: [] };
  const accepted = { "s / a": line, "s / other-case": line, "other-subject / a / other-model": line };
  const shared = forSharing({ ...runOf("clean"), accepted });
  expect([exitCodeOf(shared), JSON.stringify(shared).includes("other-")]).toEqual([3, false]);
});
