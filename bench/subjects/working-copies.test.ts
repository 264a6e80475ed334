import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { folder } from "../../test/support/bench.ts";
import { changesSince } from "../scan/snapshot.ts";
import { walk } from "../support/walk.ts";
import { workingCopiesOf } from "./working-copies.ts";

const contentOf = (root) =>
  [...walk(root)]
    .map(
      ({ name, path, stats }) =>
        `${name} ${stats.mode} ${stats.isFile() ? readFileSync(path) : stats.isSymbolicLink() && readlinkSync(path)}`,
    )
    .sort();

test.each([
  ["nothing", true, () => {}],
  ["a file", true, (at) => appendFileSync(at("lib/a.js"), "more")],
  ["a file's mode", true, (at) => chmodSync(at("hook.sh"), 0o600)],
  ["new files and folders", true, (at) => [mkdirSync(at("lib/logs")), writeFileSync(at("lib/logs/1"), "")]],
  ["a removed file and link", true, (at) => [rmSync(at("lib/a.js")), rmSync(at("link"))]],
  ["a file into a folder", true, (at) => [rmSync(at("hook.sh")), mkdirSync(at("hook.sh"))]],
  ["a folder's mode", false, (at) => chmodSync(at("lib"), 0o711)],
  [
    "a folder into a link",
    false,
    (at) => [renameSync(at("lib"), at("moved")), symlinkSync("moved", at("lib"))],
  ],
])("after a cell changes %s, the next gets a large subject as it was", async (what, isReused, change) => {
  const original = folder({ "hook.sh": "#!/bin/sh\n", "lib/a.js": "a" });
  symlinkSync("lib/a.js", join(original, "link"));
  const lend = workingCopiesOf(original, { files: 30_000, bytes: 0 }, () => undefined);
  const first = await lend();
  change((name) => join(first.folder, name));
  expect(await first.isUntouched()).toBe(what === "nothing");
  await first.giveBack(changesSince(first.snapshot, first.folder));
  const second = await lend();
  expect([contentOf(second.folder), second.folder === first.folder]).toEqual([contentOf(original), isReused]);
  expect(changesSince(second.snapshot, second.folder)).toEqual({ written: [], removed: [] });
  expect(await second.isUntouched()).toBe(true);
});

test("no two cells have one copy, and a copy whose changes are unknown is removed", async () => {
  const lend = workingCopiesOf(folder({ a: "a" }), { files: 30_000, bytes: 0 }, () => undefined);
  const [first, second] = [await lend(), await lend()];
  await first.giveBack(undefined);
  expect([first, second].map((copy) => existsSync(copy.folder))).toEqual([false, true]);
});

test("giving a copy to the cell's user is no change, nor is giving back a file that was restored", async () => {
  // Like a change of owner, this sets the change time.
  const handOver = vi.fn((path) => chmodSync(path.endsWith("/a") ? path : join(path, "a"), 0o640));
  const lend = workingCopiesOf(folder({ a: "a" }), { files: 30_000, bytes: 0 }, handOver);
  const first = await lend();
  expect(changesSince(first.snapshot, first.folder).written).toEqual([]);
  writeFileSync(join(first.folder, "a"), "changed");
  await first.giveBack(changesSince(first.snapshot, first.folder));
  const second = await lend();
  expect(changesSince(second.snapshot, second.folder).written).toEqual([]);
  expect(handOver.mock.calls).toEqual([[first.folder], [join(first.folder, "a")]]);
});
