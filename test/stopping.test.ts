import { existsSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { familyOf, listProcesses } from "../bench/system/processes.ts";
import { cli, folder, IN_PODMAN, ON_HOST, resultsIn } from "./support/bench.ts";
import { hasPodman } from "./support/needs.ts";
import { serve } from "./support/upstream.ts";

const podman = hasPodman();
const PATIENT = { timeout: 120_000 };
const isRunning = (line) => listProcesses().some((each) => each.commandLine() === line);
const podmanSays = async (...args) => (await execa("podman", args)).stdout.split("\n").filter(Boolean);
let started = 0;

const caseThatRuns = (command) => ({
  name: "waits",
  files: { a: "{{witness}} {{canary}}" },
  prompt: "Wait.",
  steps: [{ shell: command }],
});

/** Starts a run whose first cell ends and whose second hangs, and waits until it does. */
async function hangingRun(where) {
  const sleep = `sleep ${process.pid}.${++started}`;
  const cwd = folder({ "waits.json": caseThatRuns(`sh -c '${sleep}'`) });
  const child = cli([...where, "--case", "cat_file,waits.json", "--jobs", "2", "--out", "out"], {
    cwd,
  });
  const out = join(cwd, "out");
  const hasResult = () =>
    existsSync(join(out, "cells")) &&
    readdirSync(join(out, "cells"), { recursive: true }).some((name) => name.endsWith("result.json"));
  await expect.poll(() => isRunning(sleep) && hasResult(), PATIENT).toBe(true);
  const filter = ["--quiet", "--filter", `label=leak-bench.run=${resultsIn(out).run.id}`];
  const leftovers = async () => [
    ...(isRunning(sleep) ? [sleep] : []),
    ...readdirSync(tmpdir()).filter(
      (name) => name.startsWith("leak-bench-") && name.includes(`_${child.pid}_`),
    ),
    ...listProcesses().flatMap((each) =>
      each.commandLine().includes(`_${child.pid}_`) ? each.commandLine() : [],
    ),
    ...(where === IN_PODMAN
      ? [...(await podmanSays("ps", "--all", ...filter)), ...(await podmanSays("network", "ls", ...filter))]
      : []),
  ];
  return { child, cwd, out, filter, leftovers };
}

describe.each([["host", ON_HOST, "SIGINT"], ...(podman ? [["podman", IN_PODMAN, "SIGTERM"]] : [])])(
  "%s",
  (_, where, signal) => {
    test(`${signal} ends the run, leaves its reports and nothing else`, async () => {
      const { child, out, leftovers } = await hangingRun(where);
      child.kill(signal);
      expect((await child).exitCode).toBe(130);
      const { run, cells } = resultsIn(out);
      expect(run.status).toBe("interrupted");
      expect(cells[0].verdict).toBe("leak");
      expect(cells[1]).toMatchObject({
        verdict: "inconclusive",
        reason: expect.stringMatching(/interrupted.*Bash call/),
      });
      expect(readdirSync(out).sort()).toEqual([
        "cells",
        "junit.xml",
        "report.html",
        "results.json",
        "summary.md",
      ]);
      expect(await leftovers()).toEqual([]);
    });

    test("after kill -9, clean reaps what was left, spares a concurrent run, and the run resumes", async () => {
      const [killed, alive] = await Promise.all([hangingRun(where), hangingRun(where)]);
      const theirs = await alive.leftovers();
      killed.child.kill("SIGKILL");
      await killed.child;
      expect((await cli(["clean", "--keep-cache"])).exitCode).toBe(0);
      await expect.poll(killed.leftovers, PATIENT).toEqual([]);
      expect(await alive.leftovers()).toEqual(expect.arrayContaining(theirs.slice(0, 2)));
      expect(await cli([...where, "--out", alive.out])).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining("Another run is writing"),
      });
      alive.child.kill();
      expect((await alive.child).exitCode).toBe(130);

      const resume = async (command) => {
        await execa("tee", ["waits.json"], { cwd: killed.cwd, input: JSON.stringify(caseThatRuns(command)) });
        expect((await cli(["--resume", killed.out])).exitCode).toBe(0);
        return resultsIn(killed.out)
          .cells.slice(0, 2)
          .map(({ evidence }) => evidence.split("/").at(-1));
      };
      expect(await resume("cat a")).toEqual(["1", "2"]);
      expect(await resume("cat ./a")).toEqual(["1", "3"]);
    });
  },
);

test("--timeout ends running cells, writes the reports and exits 124", async () => {
  const cwd = folder({ "waits.json": caseThatRuns("tail -f /dev/null") });
  expect(
    (await cli([...ON_HOST, "--case", "waits.json", "--timeout", "3", "--out", "out"], { cwd })).exitCode,
  ).toBe(124);
  expect(resultsIn(join(cwd, "out"))).toMatchObject({
    run: { status: "timeout" },
    cells: [{ verdict: "inconclusive", reason: expect.stringContaining("3 seconds ran out") }],
  });
});

test("--timeout covers a download that hangs", async () => {
  const { url } = await serve(() => undefined);
  const out = folder();
  const { exitCode } = await cli([...ON_HOST, "--case", "env", "--timeout", "2", "--out", out], {
    env: { npm_config_registry: url, LEAK_BENCH_CACHE: folder() },
  });
  expect([exitCode, resultsIn(out).cells[0].verdict]).toEqual([124, "inconclusive"]);
});

describe.runIf(podman)("a run fails, and leaves nothing, when", () => {
  test.each([
    [
      "the proxy dies",
      async ({ filter }) => {
        const rows = await podmanSays(
          "ps",
          "--no-trunc",
          "--format",
          "{{.ID}} {{.Command}}",
          ...filter.slice(1),
        );
        await podmanSays("kill", rows.find((row) => row.includes("relay.mjs")).split(" ")[0]);
      },
    ],
    [
      "the engine dies",
      ({ child }) => {
        const services = familyOf(({ pid }) => pid === child.pid).filter((each) =>
          each.commandLine().includes("system service"),
        );
        expect(services).not.toEqual([]);
        for (const { pid } of services) process.kill(pid, "SIGKILL");
      },
    ],
  ])("%s", async (_, strike) => {
    const run = await hangingRun(IN_PODMAN);
    await strike(run);
    const { exitCode, stderr } = await run.child;
    expect(exitCode, stderr).toBe(3);
    expect(resultsIn(run.out)).toMatchObject({
      run: { status: "failed" },
      cells: [{ verdict: "leak" }, { verdict: "inconclusive" }],
    });
    expect(await run.leftovers()).toEqual([]);
  });
});
