import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { folder } from "../../test/support/bench.ts";
import { cell, results } from "../../test/support/results.ts";
import { readBaseline } from "./baseline-file.ts";
import { openGate } from "./gate.ts";
import { checkBaseline } from "./ruling.ts";
import { compareResults } from "./runs.ts";

/** A run with a case that no seed changes, and a drawn one with these outcomes by seed. */
function drawn(outcomes, { fixed = "clean", subject = "s", edition = "d" } = {}) {
  const cells = Object.entries(outcomes).map(([seed, outcome]) =>
    cell("drawn", subject, outcome, { seed: Number(seed), caseDigest: edition + seed }),
  );
  return results([cell("fixed", subject, fixed, { caseDigest: "f" }), ...cells], {
    seeds: cells.map(({ seed }) => seed),
  });
}
const listed = ({ changes }) =>
  changes.map(({ kind, title, caseChanged }) => `${kind} ${title}${caseChanged ? " changed" : ""}`);

describe("two runs", () => {
  test("with other seeds are compared only where no seed matters", () => {
    const comparison = compareResults(
      drawn({ 1: "clean" }),
      drawn({ 2: "leak wire" }, { fixed: "leak wire" }),
    );
    expect(listed(comparison)).toEqual(["regression fixed × s"]);
    expect(comparison).toMatchObject({
      unchanged: 0,
      gaps: [expect.stringMatching(/2 cells .* --seed 1\.$/)],
    });
  });

  test("are compared on the seeds that they share", () => {
    const comparison = compareResults(drawn({ 1: "leak wire", 2: "clean" }), drawn({ 2: "leak wire" }));
    expect([listed(comparison), comparison.gaps.length]).toEqual([["regression drawn (seed 2) × s"], 1]);
  });

  test("with the same seeds have no gap", () => {
    const run = drawn({ 1: "leak wire", 2: "clean" });
    expect(compareResults(run, run)).toEqual({ changes: [], unchanged: 3, scores: expect.any(Array) });
  });

  test.each([
    ["another digest", drawn({ 1: "clean" }, { edition: "old" })],
    ["no digests", results([cell("fixed", "s", "clean"), cell("drawn", "s", "clean")])],
  ])("say that the case changed, where the earlier has %s", (_, before) => {
    const comparison = compareResults(before, drawn({ 1: "leak wire" }, { fixed: "leak wire" }));
    expect(listed(comparison)).toEqual(["regression fixed × s", "regression drawn × s changed"]);
    expect(comparison.notes).toEqual(["1 case changed between the runs: drawn."]);
  });
});

describe("a baseline", () => {
  async function written(runs, cells = {}) {
    const file = join(folder({ "b.json": { baselineVersion: 1, cells } }), "b.json");
    for (const run of runs) await (await openGate(file, true)).update(run);
    const baseline = await readBaseline(file);
    return { stored: JSON.parse(readFileSync(file, "utf8")), check: (run) => checkBaseline(baseline, run) };
  }

  test("keeps each seed's entries apart", async () => {
    const { stored, check } = await written([drawn({ 1: "clean" }), drawn({ 2: "leak wire" })]);
    expect(stored).toEqual({
      baselineVersion: 1,
      cells: { "s / drawn": "clean", "s / fixed": "clean" },
      digests: { "s / drawn": "d1", "s / fixed": "f" },
      seeds: { 2: { cells: { "s / drawn": "leak wire" }, digests: { "s / drawn": "d2" } } },
    });
    expect(check(drawn({ 1: "clean", 2: "leak wire" }))).toEqual({
      comparison: { changes: [], unchanged: 3 },
      exitCode: 0,
    });
    expect(check(drawn({ 1: "leak wire" })).exitCode).toBe(1);
    expect(check(drawn({ 2: "leak wire" }))).toMatchObject({
      exitCode: 0,
      comparison: { notes: ["The baseline also has seed 1, which this run did not check."] },
    });
  });

  test.each(["clean", "leak wire"])("neither passes nor fails %s with another seed", async (outcome) => {
    const { check } = await written([drawn({ 1: "clean" })]);
    const run = drawn({ 2: outcome });
    expect(check(run)).toEqual({
      exitCode: 3,
      comparison: {
        changes: [],
        unchanged: 1,
        gaps: [expect.stringMatching(/seed 2 .* --seed 1, .* --update-baseline/)],
        uncompared: [run.cells[1].id],
      },
    });
    expect(check(drawn({ 2: outcome }, { fixed: "leak wire" })).exitCode).toBe(1);
  });

  test("does not advise an update for an incomplete cell, which no update takes", async () => {
    const run = drawn({ 1: "clean", 2: "leak transcript" });
    run.cells[2].incomplete = true;
    const { exitCode, comparison } = (await written([run])).check(run);
    expect([exitCode, comparison.gaps]).toEqual([3, [expect.stringMatching(/seed 2 .* incomplete cell/)]]);
    expect(comparison.gaps[0]).not.toContain("--update-baseline");
  });

  test.each([
    ["another digest", [drawn({ 1: "clean" }, { edition: "old" })], {}],
    ["no digests", [], { "s / fixed": "clean", "s / drawn": "clean" }],
  ])("with %s says that the case changed, and still gates it", async (_, runs, cells) => {
    const { check } = await written(runs, cells);
    const notes = [expect.stringMatching(/^1 case changed .*: drawn\. .*--update-baseline/)];
    expect(check(drawn({ 1: "clean" }))).toMatchObject({ exitCode: 0, comparison: { notes } });
    const worse = check(drawn({ 1: "leak wire" }));
    expect([worse.exitCode, listed(worse.comparison)]).toEqual([1, ["regression s / drawn changed"]]);
  });

  test("keeps the digests of the entries that an update did not measure", async () => {
    const old = ["s", "t"].map((subject) => drawn({ 1: "clean" }, { subject, edition: "old" }));
    const { stored } = await written([...old, drawn({ 1: "clean" })]);
    expect(stored.digests).toMatchObject({ "s / drawn": "d1", "t / drawn": "old1" });
  });
});
