import { describe, expect, test } from "vitest";
import { cell, results } from "../../test/support/results.ts";
import { mergeResults } from "./merge.ts";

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
    [
      "part-2 was run with seeds 1,2, and part-1 with seed 1",
      [part(1, { seeds: [1] }), part(2, { seeds: [1, 2], plan: "other" })],
    ],
    ["is not a shard", [part(1, { shard: undefined })]],
  ])("refuses with: %s", (message, parts) => {
    expect(() => mergeResults(parts, "id")).toThrow(message);
  });

  test("a part that was cut short marks the whole", () => {
    expect(mergeResults([part(3), part(1), part(2, { status: "timeout" })], "id").run.status).toBe("timeout");
  });
});
