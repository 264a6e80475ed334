import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SEEDED } from "../../test/support/random.ts";
import { bisectVersions } from "./bisect-search.ts";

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
