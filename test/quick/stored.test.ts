// What users have stored: reports, their cell ids and arguments, and baselines. The fixtures are never made again.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkBaseline, readBaseline, readRun } from "leak-bench";
import { describe, expect, test } from "vitest";
import { packageRoot } from "../../bench/support/locations.ts";
import { folder, hooks, resultsIn } from "../support/bench.ts";
import { command } from "../support/command.ts";
import { cell, results } from "../support/results.ts";

const fixture = (name) => join(packageRoot, "test/fixtures", name);
const RUNS = JSON.parse(readFileSync(fixture("stored/runs.json"), "utf8"));

/** A family may gain cases, so its commands name those that it had. `claude` was a name for `claude-code`. */
const asTypedToday = (command) =>
  command
    .replace("--case streaming", "--case monitor,tail_background,tail_foreground")
    .replace("opencode,claude ", "opencode,claude-code ");

/** Stored commands have gained the seed. */
function withoutSeed(words) {
  expect(words.join(" ")).toMatch(/ --seed 1( |$)/);
  return words.toSpliced(words.indexOf("--seed"), 2).join(" ");
}

/** A cell's command has also gained those of the run's options that decide its outcome. */
function withGainedOptions(command, runArgs) {
  const live = command.includes("--model") ? "|upstream|max-cost" : "";
  const gained = new RegExp(` --(fail-on|sandbox|base-image|attempts|repeat|cell-timeout${live}) \\S+`, "g");
  return command + (runArgs.match(gained) ?? []).join("");
}

describe.each(RUNS)("$given", ({ given, args, cells }) => {
  /** Runs the command in a folder with a user's files, and writes that folder as "<cwd>" in all that comes back. */
  function inProject() {
    const cwd = folder({
      "case.json": { name: "mine", files: { a: "{{witness}} {{canary}}" }, prompt: "Show a." },
      claude: "#!/bin/sh\necho 2.1.358\n",
      "filter/subject.json": { name: "my-filter", settings: hooks("PreToolUse", "true") },
      "plugin/hooks/hooks.json": hooks("PreToolUse", "true"),
      "team.json": { permissions: { deny: ["Read(./a)"] } },
    });
    const general = (text) => text.replaceAll(cwd, "<cwd>");
    return {
      run: async (...more) =>
        general((await command(more, { cwd, env: { BENCH_AUTH: "apikey:made-up" } })).stdout),
      stored: () => JSON.parse(general(JSON.stringify(resultsIn(join(cwd, "out"))))),
    };
  }
  // The time runs out before any cell starts, and the planned results are stored.
  const AT_ONCE = ["--timeout", "0.001"];

  test("stores the same arguments and cells, and so does its --resume", async () => {
    const { run, stored } = inProject();
    for (const command of [
      [...asTypedToday(given).split(" "), "--out", "out"],
      ["--resume", "out"],
    ]) {
      expect(await run(...command, ...AT_ONCE)).toContain("The run timed out.");
      expect(withoutSeed(stored().run.args)).toBe(args);
      expect(
        Object.fromEntries(stored().cells.map(({ id, reproduce }) => [id, withoutSeed(reproduce)])),
      ).toEqual(
        Object.fromEntries(
          Object.entries(cells).map(([id, command]) => [id, withGainedOptions(command, args)]),
        ),
      );
    }
  });
});

describe("a baseline of format version 1", () => {
  test("names a cell by subject, case and shape, and by agent and model unless they are the defaults", async () => {
    const cells = [
      cell("env", "a+b", "leak wire"),
      cell("env", "s", "leak wire", { shape: "aws" }),
      cell("env", "s", "leak wire", { agent: "opencode" }),
      cell("env", "s", "leak wire", { model: "m" }),
      cell("env", "s", "leak wire", { agent: "opencode", model: "m", shape: "pem" }),
    ];
    expect(checkBaseline(new Map(), results(cells)).comparison.changes.map(({ title }) => title)).toEqual([
      "a+b / env",
      "s / env [aws]",
      "s / env / opencode",
      "s / env / m",
      "s / env [pem] / opencode / m",
    ]);
  });

  test("still gates the report that it was written from", async () => {
    const { results: stored } = await readRun(fixture("report-v1"));
    expect(checkBaseline(await readBaseline(fixture("stored/baseline-v1.json")), stored)).toEqual({
      comparison: { changes: [], unchanged: 6 },
      exitCode: 0,
    });
  });
});
