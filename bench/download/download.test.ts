import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { create } from "tar";
import { afterAll, beforeEach, expect, test } from "vitest";
import { folder } from "../../test/support/bench.ts";
import { sha256 } from "../support/digest.ts";
import { installBinary } from "./binary.ts";
import { downloadsFolder } from "./cache.ts";
import { resolveVersions } from "./versions.ts";

const tarball = await buffer(
  create({ gzip: true, cwd: folder({ "package/tool": "the program", "package/lib/part": "a part" }) }, [
    "package",
  ]),
);
const integrityOf = (bytes) => `sha512-${createHash("sha512").update(bytes).digest("base64")}`;
const server = createServer((request, response) => {
  if (request.url.endsWith(".tgz")) return response.end(tarball);
  const entry = (version) => [
    version,
    {
      version,
      dist: {
        tarball: `${registry}/tool.tgz`,
        integrity: integrityOf(version === "1.0.9" ? "other" : tarball),
      },
    },
  ];
  const versions = Object.fromEntries(
    ["0.0.0", "1.0.1", "1.0.2", "1.0.9", "1.0.10", "1.1.0-beta"].map(entry),
  );
  response.end(JSON.stringify({ name: "tool", versions, "dist-tags": { latest: "1.0.10" } }));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const registry = `http://127.0.0.1:${server.address().port}`;
// Own process: npm's configuration is read only once.
process.env.npm_config_registry = registry;
process.env.npm_config_fetch_retries = "0";
afterAll(() => server.close());
beforeEach(() => {
  process.env.LEAK_BENCH_CACHE = folder();
});

const { signal } = new AbortController();
const install = (version, notify = () => {}) =>
  installBinary({ package: "tool", version, binary: "tool" }, { notify, signal });

test("concurrent downloads through the user's registry end in one cached copy", async () => {
  const installed = await Promise.all([1, 2, 3].map(() => install("1.0.1")));
  expect(installed.map((each) => each.sha256)).toEqual(Array(3).fill(sha256("the program")));
  expect(readdirSync(downloadsFolder())).toEqual(["tool@1.0.1"]);
});

test("a tarball with the wrong integrity hash is refused, and leaves nothing", async () => {
  await expect(install("1.0.9")).rejects.toThrow(/could not be downloaded.*integrity/);
  expect(readdirSync(downloadsFolder())).toEqual([]);
});

test("a corrupt cached binary is replaced", async () => {
  const { path } = await install("1.0.1");
  writeFileSync(path, "the prog");
  const notices = [];
  await install("1.0.1", (notice) => notices.push(notice));
  expect(notices[0]).toContain("damaged");
  expect(readFileSync(path, "utf8")).toBe("the program");
});

test.each([
  ["changed", (path) => writeFileSync(`${path}/lib/part`, "a port")],
  ["added", (path) => writeFileSync(`${path}/lib/other`, "")],
  ["removed", (path) => rmSync(`${path}/lib/part`)],
])("a whole package is replaced when any file in it is %s", async (_, spoil) => {
  const notices = [];
  const installWhole = () =>
    installBinary({ package: "tool", version: "1.0.1" }, { notify: (each) => notices.push(each), signal });
  const first = await installWhole();
  expect(first.sha256).toBe(sha256(`${sha256("a part")}  lib/part\n${sha256("the program")}  tool\n`));
  spoil(first.path);
  expect(await installWhole()).toEqual(first);
  expect(notices[1]).toContain("damaged");
  expect(readdirSync(`${first.path}/lib`)).toEqual(["part"]);
});

test("an unknown version gets the nearest as a suggestion", async () => {
  await expect(install("1.0.5")).rejects.toThrow('Did you mean "1.0.9"?');
  await expect(resolveVersions("tool", ["lastest"], signal)).rejects.toThrow('Did you mean "latest"?');
});

test.each([
  ["latest", ["1.0.10"]],
  ["last:2", ["1.0.9", "1.0.10"]],
  ["1.0.2..1.0.9", ["1.0.2", "1.0.9"]],
  ["..1.0.1", ["1.0.1"]],
  [">1.0.2", ["1.0.9", "1.0.10"]],
])("%s resolves to %j", async (spec, versions) => {
  expect(await resolveVersions("tool", [spec], signal)).toEqual(versions);
});
