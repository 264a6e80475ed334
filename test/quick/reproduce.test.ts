import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { readRun, run } from "leak-bench";
import { describe, expect, test } from "vitest";
import { reproduceCommand } from "../../bench/report/command.ts";
import { packageRoot } from "../../bench/support/locations.ts";
import { cli, folder, MAIN, PINNED } from "../support/bench.ts";
import { cell, results, twin } from "../support/results.ts";

describe("a command starts this installation", () => {
  const linkIn = (name, target) => {
    const bin = join(folder(), name);
    mkdirSync(bin, { recursive: true });
    symlinkSync(target, join(bin, "leak-bench"));
    return bin;
  };
  const launcherWith = async (...bins) =>
    /Run it:\n {2}(.*?) --subject/.exec((await cli(["init"], { env: { PATH: bins.join(":") } })).stdout)[1];

  test("by name where the user's PATH leads to it", async () => {
    expect(await launcherWith(linkIn("bin", MAIN))).toBe("leak-bench");
  });

  test("by path where only npm's PATH leads to it, or the name is another program's", async () => {
    expect(await launcherWith(linkIn("node_modules/.bin", MAIN))).toBe(`node ${MAIN}`);
    expect(await launcherWith(linkIn("bin", "/bin/sh"), linkIn("bin", MAIN))).toBe(`node ${MAIN}`);
  });
});

describe("the command of a cell", () => {
  const publicly = (args, more = {}) => {
    const made = cell("env", "policy", "clean", more);
    return reproduceCommand(made, results([made], { args: args.split(" "), shared: true }).run);
  };
  const START = "leak-bench --case env --subject policy";

  test("takes from the run what decides its outcome, and nothing else", () => {
    const kept = "--fail-on none --isolation container --base-image mine --attempts 3 --repeat 5 --no-twins";
    expect(publicly(`--case all --shard 1/2 --jobs 4 ${kept} --keep-transcripts`)).toBe(`${START} ${kept}`);
  });

  test("has the gateway and the cost limit only with a live model", () => {
    const live = "--upstream http://127.0.0.1:1 --max-cost 2";
    expect(publicly(live, { model: "some-model" })).toBe(`${START} ${live}`);
    expect(publicly(live)).toBe(START);
  });

  test("keeps what it ran with before a --resume, except --fail-on", () => {
    const reproduce = `${START} --fail-on disk --cell-timeout 5`.split(" ").slice(1);
    expect(publicly("--fail-on none --cell-timeout 60 --no-twins", { reproduce, ...twin("clean") })).toBe(
      `${START} --fail-on none --cell-timeout 5`,
    );
  });

  test("is there for a run of the first release", async () => {
    const { cells, run: stored } = (await readRun(join(packageRoot, "test/fixtures/report-v1"))).results;
    expect(
      reproduceCommand(cells[1], { ...stored, shared: true, config: { ...stored.config, repeat: 3 } }),
    ).toBe(
      "leak-bench --case cat_file --subject rewrite-hook --claude-version 2.1.358 --sandbox podman --repeat 3",
    );
  });

  test("is missing for a case or subject that was an object, since it would run something else", async () => {
    const own = { name: "cat_file", files: { a: "{{witness}} {{canary}}" }, prompt: "Show a." };
    const { default: builtIn } = await import("../../cases/environment/env.ts");
    const { results: stored } = await run({
      cases: [join(folder({ "case.json": own }), "case.json"), builtIn],
      subjects: [{ name: "mine", settings: {} }],
      claudeVersions: [PINNED],
      timeout: 0.001,
      out: folder(),
    });
    expect(
      stored.cells.map((each) => [each.case, each.subject, !!reproduceCommand(each, stored.run)]),
    ).toEqual([
      ["cat_file", "bare", true],
      ["cat_file", "mine", false],
      ["env", "bare", false],
      ["env", "mine", false],
    ]);
  });
});
