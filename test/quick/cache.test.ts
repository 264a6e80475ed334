// A subject that is damaged in the download cache is replaced, and not measured.
import { chmodSync, mkdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeEach, expect, test, vi } from "vitest";
import { cached, cachedPath } from "../../bench/download/cache.ts";
import { gather } from "../../bench/subjects/gather.ts";
import { checkOut } from "../../bench/subjects/git.ts";
import { folder } from "../support/bench.ts";

const { signal } = new AbortController();
const notify = vi.fn();
const fill = vi.fn(async (draft) => {
  mkdirSync(join(draft, "logs"));
  writeFileSync(join(draft, "hook"), "exit 2", { mode: 0o755 });
  symlinkSync("hook", join(draft, "link"));
});
const get = () => cached("filter", fill, { notify });

beforeEach(() => {
  process.env.LEAK_BENCH_CACHE = folder();
  vi.clearAllMocks();
});

test.each([
  ["a file is cut", (at) => writeFileSync(at("hook"), "")],
  ["a file has other content of its size", (at) => writeFileSync(at("hook"), "exit 0")],
  ["a file is gone", (at) => rmSync(at("hook"))],
  ["a file is added", (at) => writeFileSync(at("logs/new"), "")],
  ["a program can no longer be run", (at) => chmodSync(at("hook"), 0o644)],
  ["it has no layout", (at) => [rmSync(at(".layout")), rmSync(at(".checked"))]],
  ["an empty folder is gone", (at) => rmSync(at("logs"), { recursive: true })],
  ["a link leads elsewhere", (at) => [rmSync(at("link")), symlinkSync("logs", at("link"))]],
  ["its checksum is gone", (at) => rmSync(at(".sha256"))],
  ["it is a file", (at) => [rmSync(at(""), { recursive: true }), writeFileSync(at(""), "")]],
])("an entry is made again if %s", async (_, spoil) => {
  const path = await get();
  spoil((name) => join(path, name));
  await get();
  await get();
  expect([fill.mock.calls.length, notify.mock.calls]).toEqual([2, [[expect.stringContaining("damaged")]]]);
  expect(readFileSync(join(path, "link"), "utf8")).toBe("exit 2");
});

test("a cache that was copied or touched is kept", async () => {
  utimesSync(join(await get(), "hook"), 0, 0);
  const copy = folder();
  await execa("cp", ["-RP", `${process.env.LEAK_BENCH_CACHE}/.`, copy]);
  process.env.LEAK_BENCH_CACHE = copy;
  await get();
  expect([fill.mock.calls.length, notify.mock.calls]).toEqual([1, []]);
});

test("runs that find the same damage all get a sound copy", async () => {
  writeFileSync(join(await get(), "hook"), "");
  const read = async () => readFileSync(join(await get(), "hook"), "utf8");
  expect(await Promise.all([read(), read(), read()])).toEqual(Array(3).fill("exit 2"));
});

test("a damaged checkout is fetched again", async () => {
  const cwd = folder({ guard: "exit 2" });
  const git = execa({ cwd });
  await git`git init`;
  await git`git add .`;
  await git`git -c user.name=Test -c user.email=test@example.invalid commit -m Refuse`;
  const source = { url: cwd, commit: (await git`git rev-parse HEAD`).stdout };
  writeFileSync(join(await checkOut(source, cwd, { notify, signal }), "guard"), "");
  expect(readFileSync(join(await checkOut(source, cwd, { notify, signal }), "guard"), "utf8")).toBe("exit 2");
});

test("an npm package has the same digest after damage, and in every cache", async () => {
  const part = { definition: { name: "mine", npm: "is-number@7.0.0", agents: {} }, base: folder() };
  const digest = async () => (await gather(part, join(folder(), "1"), { notify, signal })).digest;
  const first = await digest();
  writeFileSync(join(cachedPath("npm-is-number@7.0.0"), "package/index.js"), "");
  expect(await digest()).toBe(first);
  process.env.LEAK_BENCH_CACHE = folder();
  expect(await digest()).toBe(first);
});
