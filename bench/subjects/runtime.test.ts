import { expect, test } from "vitest";
import { nodeFor } from "./runtime.ts";

test.each([
  [{ nodeRange: ">=20" }, "v18.19.0", "22"],
  [{ nodeRange: ">=20" }, "v20.19.2", undefined],
  [{ nodeRange: ">=24" }, "v22.1.0", "24"],
  [{ nodeRange: "20.x" }, "v24.1.0", "20"],
  [{ runtime: { node: "22" } }, "v22.1.0", "22"],
  [{}, "v18.19.0", undefined],
])("a subject with %j in a sandbox that has Node %s is given %s", (definition, present, given) => {
  expect(nodeFor(definition, present)).toBe(given);
});
