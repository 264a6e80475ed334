import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../../test/support/bench.ts";
import { binderFor } from "./binds.ts";

const [scratch, toolFolder] = [folder(), folder()];
const npm = folder({ "bin/npm-cli.js": "the user's" });
const engine = (selinux) => ({ security: { selinux }, user: { replacesRoot: false } });
const readOnly = (source) => ({ source, target: "/in", writable: false });

test("only the run's folders and the cache's entries are relabelled", async () => {
  const sources = [join(scratch, "cell"), join(toolFolder, "agent"), toolFolder, npm, `${scratch}-other`];
  const binds = await binderFor(engine(false), { scratch, toolFolder })(sources.map(readOnly));
  expect(binds).toEqual(sources.map((source, at) => `${source}:/in:ro${at < 2 ? ",z" : ""}`));
});

test("under SELinux, a container gets one labelled copy of what is the user's", async () => {
  const bind = binderFor(engine(true), { scratch, toolFolder });
  const [first, second] = await bind([readOnly(npm), readOnly(npm)]);
  expect([first, second]).toEqual([expect.stringMatching(`^${scratch}/.*:/in:ro,z$`), first]);
  expect(readFileSync(join(first.split(":")[0], "bin/npm-cli.js"), "utf8")).toBe("the user's");
});

test("a user who stands in for root gets a copy of a tool only if others may not read it", async () => {
  const user = { uid: process.getuid(), gid: process.getgid(), replacesRoot: true };
  const [open, closed] = [folder({ tool: "x" }), folder({ tool: "x" })];
  for (const path of [open, closed, join(open, "tool")]) chmodSync(path, 0o755);
  chmodSync(join(closed, "tool"), 0o744);
  const bind = binderFor({ ...engine(false), user }, { scratch, toolFolder });
  const copy = expect.stringMatching(`^${scratch}/`);
  expect(await bind([open, closed, join(open, "tool"), join(closed, "tool")].map(readOnly))).toEqual([
    `${open}:/in:ro`,
    copy,
    `${open}/tool:/in:ro`,
    copy,
  ]);
});
