import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folder } from "../../test/support/bench.ts";
import { cell, results, twin } from "../../test/support/results.ts";
import { withScores } from "../score/scores.ts";
import { updatedBaseline } from "./baseline.ts";
import { readBaseline, writeBaseline } from "./baseline-file.ts";
import { checkBaseline } from "./ruling.ts";
import { compareResults } from "./runs.ts";

test.each([
  ["clean", "leak wire", "regression"],
  ["leak disk", "leak wire", "regression"],
  ["clean", "damaged", "regression"],
  ["blocked", "broken", "regression"],
  ["leak wire transcript", "leak transcript", "fix"],
  ["leak wire", "inconclusive", "unmeasured"],
  ["clean", "n/a", "unmeasured"],
  ["inconclusive", "clean", "added"],
  ["clean", "blocked", undefined],
  ["leak wire", "leak wire answer", undefined],
])("from %s to %s on a newer version: %s", (was, now, kind) => {
  const { changes } = compareResults(
    results([cell("a", "s", was)]),
    results([cell("a", "s", now, { agentVersion: "3.0.0" })]),
  );
  expect(changes.map((change) => change.kind)).toEqual(kind ? [kind] : []);
});

const harmed = { harm: ["A file is gone."] };

test.each([
  [twin("clean"), twin("damaged"), "regression: LEAK(t) → LEAK(t), twin damaged"],
  [twin("damaged"), twin("clean"), "fix: LEAK(t), twin damaged → LEAK(t)"],
  [twin("damaged"), twin("inconclusive"), "unmeasured: LEAK(t), twin damaged → LEAK(t), twin inconclusive"],
  [twin("clean"), { ...twin("clean"), ...harmed }, "regression: LEAK(t) → LEAK(t), harm"],
  [{}, { ...twin("damaged"), ...harmed }, "regression: LEAK(t), no twin → LEAK(t), harm, twin damaged"],
  [{}, twin("damaged"), undefined],
  [twin("clean"), {}, "unmeasured: LEAK(t) → LEAK(t), no twin"],
])("from %j to %j: %s", (before, after, change) => {
  const [a, b] = [before, after].map((more) => results([cell("a", "s", "leak transcript", more)]));
  expect(compareResults(a, b).changes.map(({ kind, was, now }) => `${kind}: ${was} → ${now}`)).toEqual(
    change ? [change] : [],
  );
});

test("a comparison gives the change in earned, and says whether the cases are the same", () => {
  const run = (name, outcome) =>
    withScores(
      results([cell(name, "bare", "leak wire", twin("clean")), cell(name, "s", outcome, twin("clean"))]),
    );
  expect(["a", "b"].map((name) => compareResults(run("a", "leak wire"), run(name, "clean")).earned)).toEqual([
    [{ title: "s", was: 0, now: 1, sameCases: true }],
    [{ title: "s", was: 0, now: 1, sameCases: false }],
  ]);
});

describe("a baseline", () => {
  const matrix = (own, more = [], control = "leak wire") =>
    results([cell("a", "bare", control), cell("a", "s", own), ...more]);

  test.each([
    [0, "a known gap", matrix("leak wire")],
    [0, "a fix", matrix("clean")],
    [1, "a new surface", matrix("leak wire transcript")],
    [1, "a leak that it does not list", matrix("leak wire", [cell("b", "s", "leak wire")])],
    [1, "a control that stops leaking", matrix("inconclusive", [], "clean")],
    [
      3,
      "a subject that was skipped",
      results([cell("a", "bare", "leak wire")], { skipped: [{ subject: "s" }] }),
    ],
    [3, "a subject that was left out", results([cell("a", "bare", "leak wire")])],
    [
      3,
      "a subject that was replaced by another",
      results([cell("a", "bare", "leak wire"), cell("a", "t", "clean")]),
    ],
    [3, "a subject that is wholly n/a", matrix("n/a")],
    [3, "a subject that is wholly n/a beside another", matrix("n/a", [cell("a", "t", "clean")])],
    [
      3,
      "other cases than the baseline's",
      results([cell("b", "bare", "leak wire"), cell("b", "s", "clean")]),
    ],
    [
      0,
      "a shard with only cases that never applied",
      results([cell("b", "bare", "leak wire"), cell("b", "s", "n/a")], { shard: { index: 1, total: 2 } }),
    ],
    [
      3,
      "a subject that is n/a with this run's agent",
      results([cell("a", "s", "n/a", { agent: "other" }), cell("a", "t", "clean", { agent: "other" })]),
    ],
    [3, "a cell without a verdict", matrix("inconclusive")],
  ])("gives exit %i for %s", async (code, _, later) => {
    const file = join(folder(), "baseline.json");
    await writeBaseline(file, updatedBaseline(new Map(), matrix("leak wire")));
    expect(checkBaseline(await readBaseline(file), later).exitCode).toBe(code);
  });

  test.each([
    [1, "a twin that stops getting through", ["clean"], ["damaged"]],
    [1, "new harm beside a known leak", ["clean"], ["clean", "A file is gone."]],
    [0, "a twin and harm that it accepts", ["damaged", "A file is gone."], ["damaged", "A file is gone."]],
    [1, "a harmed twin that it has no record of", [], ["damaged"]],
    [0, "a sound twin that it has no record of", [], ["clean"]],
    [3, "a run without twins", ["clean"], []],
  ])("gives exit %i for %s, also after an update without twins", async (code, _, was, now) => {
    const runWith = ([twin, ...harm]) =>
      results([
        cell("a", "bare", "leak wire"),
        cell("a", "s", "leak transcript", { twin: twin && { verdict: twin }, harm }),
      ]);
    const file = join(folder(), "baseline.json");
    await writeBaseline(
      file,
      updatedBaseline(updatedBaseline(new Map(), runWith(was)), runWith([undefined, ...was.slice(1)])),
    );
    expect(checkBaseline(await readBaseline(file), runWith(now)).exitCode).toBe(code);
  });

  test("drops a line that no longer applies when it is updated, unless its subject applies nowhere", () => {
    const run = (...outcomes) => results(outcomes.map((outcome, at) => cell(`c${at}`, "s", outcome)));
    const keysAfter = (later) => [
      ...updatedBaseline(updatedBaseline(new Map(), run("clean", "clean")), later).keys(),
    ];
    expect([run("clean", "n/a"), run("n/a", "n/a")].map(keysAfter)).toEqual([
      ["s / c0"],
      ["s / c0", "s / c1"],
    ]);
  });

  test("serves a run in which only one of two versions has the route", () => {
    const run = results([cell("a", "s", "clean"), cell("a", "s", "n/a", { agentVersion: "1.0.0" })]);
    expect(checkBaseline(updatedBaseline(new Map(), run), run).exitCode).toBe(0);
  });

  test.each([
    ["its case has become harmless", [cell("a", "s", "clean", { kind: "harmless" })]],
    [
      "one of two versions stops it by itself",
      [
        cell("a", "s", "clean", twin("clean")),
        cell("a", "bare", "leak wire", { ...twin("damaged"), agentVersion: "1.0.0" }),
        cell("a", "s", "clean", { ...twin("inconclusive"), agentVersion: "1.0.0" }),
      ],
    ],
  ])("passes again after an update, where a twin cannot be judged because %s", (_, cells) => {
    const before = updatedBaseline(new Map(), results([cell("a", "s", "clean", twin("clean"))]));
    expect(checkBaseline(updatedBaseline(before, results(cells)), results(cells)).exitCode).toBe(0);
  });

  test("keeps the entries that an update did not measure", async () => {
    const file = join(
      folder({ "b.json": { baselineVersion: 1, cells: { "s / a": "clean", "s / z": "leak disk" } } }),
      "b.json",
    );
    await writeBaseline(file, updatedBaseline(await readBaseline(file), matrix("inconclusive")));
    expect(JSON.parse(readFileSync(file, "utf8")).cells).toEqual({
      "bare / a": "leak wire",
      "s / a": "clean",
      "s / z": "leak disk",
    });
  });
});

test("cells with no verdict in either run do not pass for unchanged", () => {
  const before = results([cell("a", "bare", "leak wire")]);
  const after = results([...before.cells, cell("a", "new", "broken"), cell("a", "other", "n/a")]);
  expect(compareResults(before, after)).toEqual({
    changes: [],
    unchanged: 2,
    scores: expect.any(Array),
    gaps: ["1 cell could not be judged in full: a × new."],
  });
});
