// Own process: esbuild must be loaded by this test.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folder } from "../../test/support/bench.ts";
import { bundle } from "./bundle.ts";

test("a module is bundled after the folder of the first one is gone", async () => {
  const [first, second] = ["one", "two"].map((word) => folder({ "hook.ts": `console.log("${word}");` }));
  process.chdir(first);
  expect(await bundle(pathToFileURL(join(first, "hook")))).toContain("one");
  process.chdir(second);
  rmSync(first, { recursive: true });
  expect(await bundle(pathToFileURL(join(second, "hook")))).toContain("two");
});
