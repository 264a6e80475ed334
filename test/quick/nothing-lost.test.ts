// No command touches a file that it did not write, or destroys a run.
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { folder, resultsIn } from "../support/bench.ts";
import { command } from "../support/command.ts";
import { ON_TOY } from "../support/toy.ts";

vi.mock("../../bench/agents/registry.ts", async (real) => ({
  ...(await real()),
  ...(await import("../toy-agent/index.ts")),
}));

const [a, b] = [folder(), folder()];
const RUN = [...ON_TOY, "--case", "prompt"];
beforeAll(async () => {
  await command([...ON_TOY, "--case", "prompt,env", "--out", a]);
  await command([...RUN, "--out", b]);
});

/** Every file's content, by its name. */
function contentOf(root) {
  const names = readdirSync(root, { recursive: true }).sort();
  return names.map((name) => [
    name,
    statSync(join(root, name)).isFile() && readFileSync(join(root, name), "utf8"),
  ]);
}

function copyOf(run) {
  const copy = folder();
  cpSync(run, copy, { recursive: true });
  return copy;
}

async function expectRefused(args, out, message, options) {
  const before = contentOf(out);
  const { exitCode, stderr } = await command([...args, "--out", out], options);
  expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(contentOf(out)).toEqual(before);
}

test.each([
  ["summary.md", "## leak-bench\n\nMy notes on it.\n", RUN],
  ["results.json", '{"run":{"id":"mine"},"cells":[]}', RUN],
  ["cells/mine.txt", "mine", RUN],
  ["junit.xml", '<?xml version="1.0"?>\n<testsuites name="mine"/>', ["rejudge", a]],
  ["report.html", "<!doctype html><title>Mine</title>", ["report", a]],
  ["results.json", "[]", ["report", a, "--share"]],
  ["summary.md", "# Mine", ["compare", a, b]],
])("the user's own %s stays as it is", async (name, content, args) => {
  await expectRefused(
    args,
    folder({ [name]: content }),
    `holds ${name.split("/")[0]}, which leak-bench did not write`,
  );
});

test.each([
  ["a shared copy", ["report", a, "--share"]],
  ["the views", ["report", a]],
  ["a comparison", ["compare", b, a]],
])("%s of one run cannot replace another run", async (_, args) => {
  await expectRefused(args, copyOf(b), "holds a run that this would replace");
});

test("a shared copy replaces an earlier shared copy, and never the run or a copy of it", async () => {
  const run = copyOf(a);
  for (const args of [
    ["report", run, "--share"],
    ["--resume", run],
    ["report", run, "--share"],
  ])
    expect((await command(args)).exitCode).toBe(0);
  await expectRefused(["report", a, "--share"], copyOf(a), "holds a run");
});

test("a new run sets an earlier one aside, and leaves the user's other files where they are", async () => {
  const out = copyOf(a);
  cpSync(folder({ "share/mine.txt": "mine", "notes.md": "mine" }), out, { recursive: true });
  await command([...RUN, "--out", out]);
  expect(["share/mine.txt", "notes.md"].map((name) => existsSync(join(out, name)))).toEqual([true, true]);
  expect(resultsIn(join(out, "earlier", readdirSync(join(out, "earlier"))[0]))).toEqual(resultsIn(a));
});

test("a run that cannot start puts the folder back as it was", async () => {
  const env = { DOCKER_HOST: "unix:///nowhere" };
  await expectRefused([...RUN, "--sandbox", "docker"], copyOf(a), "Docker is not usable", { env });
  const resumed = copyOf(a);
  await command(["--resume", resumed, "--sandbox", "docker"], { env });
  expect(resultsIn(resumed)).toEqual(resultsIn(a));
});

test("resuming with fewer cases keeps the results that it leaves out", async () => {
  const run = copyOf(a);
  await command(["--resume", run, "--case", "env"]);
  const kept = readdirSync(run).find((name) => name.startsWith("results-before-"));
  expect(JSON.parse(readFileSync(join(run, kept), "utf8"))).toEqual(resultsIn(a));
});

test("clean removes only downloads from the cache's folder", async () => {
  const LEAK_BENCH_CACHE = folder({
    "downloads/holiday.jpg": "mine",
    "downloads/mine@2/a": "mine",
    "downloads/tool@1.0.0/.sha256": "",
  });
  // Its own temporary folder hides the other tests' runs, and without an engine it removes no image of theirs.
  await command(["clean"], {
    env: {
      LEAK_BENCH_CACHE,
      TMPDIR: folder(),
      PATH: folder(),
      CONTAINER_HOST: "unix:///nowhere",
      DOCKER_HOST: "unix:///nowhere",
    },
  });
  expect(readdirSync(join(LEAK_BENCH_CACHE, "downloads"))).toEqual(["holiday.jpg", "mine@2"]);
});

test.runIf(existsSync("/proc/self")).each([[[...RUN, "--out"]], [["report", a, "--out"]], [["init"]]])(
  "a folder that can never be made is an error: %j",
  async (args) => {
    expect(await command([...args, "/proc/x/y"])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("/proc/x"),
    });
  },
);
