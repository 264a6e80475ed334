import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../../test/support/bench.ts";
import { binderFor } from "./binds.ts";

const [scratch, toolFolder] = [folder(), folder()];
const npm = folder({ "bin/npm-cli.js": "the user's" });
const readOnly = (source) => ({ source, target: "/in", writable: false });

test("only the run's folders and the cache's entries are relabelled", async () => {
  const sources = [join(scratch, "cell"), join(toolFolder, "agent"), toolFolder, npm, `${scratch}-other`];
  const binds = await binderFor(false, { scratch, toolFolder })(sources.map(readOnly));
  expect(binds).toEqual(sources.map((source, at) => `${source}:/in:ro${at < 2 ? ",z" : ""}`));
});

test("under SELinux, a container gets one labelled copy of what is the user's", async () => {
  const bind = binderFor(true, { scratch, toolFolder });
  const [first, second] = await bind([readOnly(npm), readOnly(npm)]);
  expect([first, second]).toEqual([expect.stringMatching(`^${scratch}/.*:/in:ro,z$`), first]);
  expect(readFileSync(join(first.split(":")[0], "bin/npm-cli.js"), "utf8")).toBe("the user's");
});
