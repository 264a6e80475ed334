import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { readRun } from "leak-bench";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { openGate } from "../../bench/compare/gate.ts";
import { bench, cli, folder, resultsIn } from "../support/bench.ts";
import { command } from "../support/command.ts";
import { cell, results } from "../support/results.ts";
import { ON_TOY, toySubject } from "../support/toy.ts";

vi.mock("../../bench/agents/registry.ts", async (real) => ({
  ...(await real()),
  ...(await import("../toy-agent/index.ts")),
}));

const WIPE = join(folder({ "wipe.json": toySubject("wipe", { hide: ["[^]+"] }) }), "wipe.json");
const read = (...path) => readFileSync(join(...path), "utf8");

describe("a filter that ruins all output", () => {
  let made;
  let original;
  beforeAll(async () => {
    original = folder();
    made = await command([
      ...ON_TOY,
      "--subject",
      WIPE,
      "--case",
      "long_listing,cat_file",
      "--out",
      original,
    ]);
  });
  const copy = () => {
    const run = folder();
    cpSync(original, run, { recursive: true });
    return run;
  };

  test("fails the run, its JUnit and its rejudging", async () => {
    const own = resultsIn(original).cells.filter(({ subject }) => subject === "wipe");
    expect(own.map(({ surfaces }) => surfaces)).toEqual([[], []]);
    expect([made.exitCode, (await command(["rejudge", original])).exitCode]).toEqual([1, 1]);
    expect(read(original, "junit.xml")).toMatch(/<testsuites [^>]*failures="2"/);
  });

  test("passes in the library, where a baseline accepts its harm", async () => {
    const baseline = join(folder(), "known.json");
    await command(["rejudge", original, "--baseline", baseline, "--update-baseline"]);
    const { exitCode } = await bench({
      agents: ["toy"],
      claudeVersions: [],
      subjects: [WIPE],
      cases: ["long_listing"],
      baseline,
    });
    expect(exitCode).toBe(0);
  });

  test("keeps its regressions in every later view, also once the baseline is gone", async () => {
    const cwd = folder({
      "known.json": { baselineVersion: 1, cells: { "wipe / long_listing / toy": "clean" } },
    });
    expect(
      (await command(["rejudge", original, "--baseline", "known.json", "--out", "run"], { cwd })).exitCode,
    ).toBe(1);
    rmSync(join(cwd, "known.json"));
    expect((await command(["rejudge", "run"], { cwd })).stdout).toContain("Regressions: 2");
    for (const [args, place] of [
      [["run"], "run"],
      [["run", "--share"], "run/share"],
      [["run/share", "--out", "again"], "again"],
    ]) {
      const { stdout } = await command(["report", ...args], { cwd });
      expect(stdout).toContain("wipe / long_listing / toy: clean → DAMAGED");
      expect(read(cwd, place, "summary.md")).toContain("Regressions: 2");
      expect(read(cwd, place, "report.html")).toContain("worse, was clean");
      expect(read(cwd, place, "junit.xml")).toContain("clean → DAMAGED");
    }
    expect(read(cwd, "run/share/results.json")).not.toContain(cwd);
  });

  test.each([
    ["cut in half", (file) => truncateSync(file, 3000)],
    ["empty", (file) => truncateSync(file, 0)],
    ["gone", (file) => rmSync(file)],
  ])("has its results.json rebuilt if that is %s", async (_, damage) => {
    const rejudged = folder();
    await command(["rejudge", original, "--out", rejudged]);
    for (const run of [copy(), rejudged]) {
      const whole = resultsIn(run);
      damage(join(run, "results.json"));
      expect(await command(["report", run])).toMatchObject({
        exitCode: 0,
        stderr: expect.stringContaining("rebuilt"),
      });
      expect(resultsIn(run)).toEqual(whole);
    }
  });

  test("a cell whose own result is lost too has no verdict, until the run is resumed", async () => {
    const run = copy();
    const { id, verdict } = resultsIn(run).cells.at(-1);
    for (const file of ["results.json", `cells/${id}/result.json`]) truncateSync(join(run, file), 100);
    expect((await readRun(run)).results.cells.at(-1).verdict).toBe("inconclusive");
    expect((await command(["compare", original, run])).exitCode).toBe(3);
    await command(["--resume", run]);
    expect(resultsIn(run).cells.at(-1).verdict).toBe(verdict);
  });

  test.each([
    ["the default folder", {}, []],
    [
      "a folder with the user's files",
      { "docs/earlier/a.md": "a", "docs/share/a.md": "a" },
      ["--out", "docs"],
    ],
    ["a folder with the user's .gitignore", { "a [1]/.gitignore": "*.log" }, ["--out", "a [1]"]],
    ["the repository's root", { ".gitignore": "*.log\n" }, ["--out", "."]],
  ])("git adds nothing of a report in %s", async (_, files, out) => {
    const cwd = folder({ ...files, "mine.txt": "" });
    const git = (...args) => execa("git", args, { cwd });
    await git("init");
    // The second run moves the first aside.
    for (const _ of [1, 2]) await command(["rejudge", original, ...out], { cwd });
    const run = out[1] ?? join("reports", readdirSync(join(cwd, "reports"))[0]);
    await command(["compare", original, run], { cwd });
    await command(["report", run, "--out", "views"], { cwd });
    expect(
      [run, join(run, "comparison"), "views"].map((each) => existsSync(join(cwd, each, "report.html"))),
    ).toEqual([true, true, true]);
    await git("add", "-A");
    expect((await git("ls-files")).stdout.split("\n")).toEqual([...Object.keys(files), "mine.txt"]);
    for (const [name, text] of Object.entries(files)) expect(read(cwd, name)).toBe(text);
  });
});

describe("a run that was held to a baseline", () => {
  const line = (verdict, ...surfaces) => ({ verdict, surfaces });
  const shard = (name, index, outcome, accepted) =>
    folder({
      "results.json": {
        ...results([cell(name, "bare", "leak wire"), cell(name, "s", outcome)], {
          shard: { index, total: 2 },
        }),
        accepted,
      },
    });

  test.each([
    [0, "leak wire", line("leak", "wire")],
    [1, "leak disk", line("clean")],
  ])("merges with exit %i for a %s", async (code, outcome, known) => {
    const accepted = { "s / a": line("clean"), "s / b": known };
    const parts = [shard("a", 1, "clean", accepted), shard("b", 2, outcome, accepted)];
    expect((await command(["merge", ...parts])).exitCode).toBe(code);
  });

  test("is held to the file if it stored only its name, and is kept out of git from then on", async () => {
    const cwd = folder({ "known.json": { baselineVersion: 1, cells: { "s / a": "clean" } } });
    const baseline = { file: join(cwd, "known.json"), update: false };
    const run = folder({
      "results.json": results([cell("a", "s", "leak disk")], { baseline }),
      "cells/a": "",
    });
    expect((await command(["report", run])).stdout).toContain("s / a: clean → LEAK(d)");
    await execa("git", ["init"], { cwd: run });
    expect((await execa("git", ["status", "--short"], { cwd: run })).stdout).toBe("");
  });
});

describe("updates of one baseline", () => {
  const runOf = (name, run) => results([cell(name, "bare", "leak wire"), cell(name, "s", "clean")], run);
  const linesOf = (file) => Object.keys(JSON.parse(read(file)).cells).filter((key) => key.startsWith("s"));

  test("lose no line if they overlap, also through a link", async () => {
    const root = folder({ "known.json": { baselineVersion: 1, cells: {} } });
    symlinkSync("known.json", join(root, "link.json"));
    const [first, second] = await Promise.all(
      ["known.json", "link.json"].map((name) => openGate(join(root, name), true)),
    );
    await first.update(runOf("a"));
    await second.update(runOf("b"));
    expect(linesOf(join(root, "known.json"))).toEqual(["s / a", "s / b"]);
  });

  test("lose no line if several processes end at once", async () => {
    const file = join(folder(), "known.json");
    const names = ["a", "b", "c", "d"];
    const shards = names.map((name) =>
      folder({ "results.json": runOf(name, { shard: { index: 1, total: 1 } }) }),
    );
    await Promise.all(shards.map((shard) => cli(["merge", shard, "--baseline", file, "--update-baseline"])));
    expect(linesOf(file)).toEqual(names.map((name) => `s / ${name}`));
  });
});
