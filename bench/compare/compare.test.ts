import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { folder } from "../../test/support/bench.ts";
import { SEEDED } from "../../test/support/random.ts";
import { cell, results } from "../../test/support/results.ts";
import { checkBaseline, readBaseline, updateBaseline } from "./baseline.ts";
import { bisectVersions } from "./bisect.ts";
import { compareResults } from "./compare.ts";
import { mergeResults } from "./merge.ts";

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
    [3, "a cell without a verdict", matrix("inconclusive")],
  ])("gives exit %i for %s", async (code, _, later) => {
    const file = join(folder(), "baseline.json");
    await updateBaseline(file, new Map(), matrix("leak wire"));
    expect(checkBaseline(await readBaseline(file), later).exitCode).toBe(code);
  });

  test("keeps the entries that an update did not measure", async () => {
    const file = join(
      folder({ "b.json": { baselineVersion: 1, cells: { "s / a": "clean", "s / z": "leak disk" } } }),
      "b.json",
    );
    await updateBaseline(file, await readBaseline(file), matrix("inconclusive"));
    expect(JSON.parse(readFileSync(file, "utf8")).cells).toEqual({
      "bare / a": "leak wire",
      "s / a": "clean",
      "s / z": "leak disk",
    });
  });
});

describe("bisecting", () => {
  const versions = Array.from({ length: 200 }, (_, at) => String(at));

  test("finds any change in about log2(n) runs, and steps round what cannot be judged", async () => {
    const unjudged = fc.uniqueArray(fc.integer({ min: 1, max: 198 }), { maxLength: 30 });
    const finds = async (change, skipped) => {
      const judged = [];
      const {
        first,
        last,
        skipped: between,
      } = await bisectVersions(versions, async (version) => {
        if (skipped.includes(Number(version))) return undefined;
        judged.push(version);
        return Number(version) < change ? "leak" : "clean";
      });
      expect([...between, first]).toContain(String(change));
      expect(Number(last)).toBeLessThan(change);
      expect(skipped).toEqual(expect.arrayContaining(between.map(Number)));
      expect(judged.length).toBeLessThanOrEqual(2 + 9);
    };
    await fc.assert(fc.asyncProperty(fc.integer({ min: 1, max: 199 }), unjudged, finds), SEEDED);
  });

  test("says so when the ends agree or cannot be judged", async () => {
    expect(await bisectVersions(versions, async () => "leak")).toBeUndefined();
    await expect(bisectVersions(versions, async () => undefined)).rejects.toThrow("--from");
  });
});

describe("merging", () => {
  const part = (index, run = {}) => ({
    folder: `part-${index}`,
    results: results([cell(`c${index}`, "bare", "leak wire")], { shard: { index, total: 3 }, ...run }),
  });

  test.each([
    ["missing: 1/3, 3/3", [part(2)]],
    ["more than once: 2/3", [part(1), part(2), part(2), part(3)]],
    ["part-2 has another matrix", [part(1), part(2, { plan: "other" }), part(3)]],
    [
      "another agent version or binary",
      [part(1), part(2, { agents: [{ version: "2.1.358", sha256: "other" }] }), part(3)],
    ],
    ["is not a shard", [part(1, { shard: undefined })]],
  ])("refuses with: %s", (message, parts) => {
    expect(() => mergeResults(parts, "id")).toThrow(message);
  });

  test("a part that was cut short marks the whole", () => {
    expect(mergeResults([part(3), part(1), part(2, { status: "timeout" })], "id").run.status).toBe("timeout");
  });
});
