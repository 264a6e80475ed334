import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packageRoot } from "../../bench/support/locations.ts";
import { folder } from "../support/bench.ts";

test("every released export is still there", async () => {
  const main = await import("leak-bench");
  const functions = [
    "UsageError",
    "bisect",
    "checkBaseline",
    "compareResults",
    "defineCase",
    "defineSubject",
    "exitCodeOf",
    "mergeRuns",
    "readBaseline",
    "readRun",
    "run",
    "scoresOf",
    "which",
  ];
  expect(functions.filter((name) => typeof main[name] !== "function")).toEqual([]);
  expect((await import("leak-bench/vitest")).describeMatrix).toBeTypeOf("function");
});

test("which does not take an empty entry of PATH for the current folder", async () => {
  const cwd = folder({ program: "#!/bin/sh\n" });
  const script = `import("${packageRoot}/dist/bench/index.js").then(({ which }) => console.log(which("program")))`;
  const found = async (PATH) =>
    (await execa(process.execPath, ["-e", script], { cwd, env: { PATH } })).stdout;
  expect([await found("/bin:"), await found(""), await found(cwd)]).toEqual([
    "undefined",
    "undefined",
    join(cwd, "program"),
  ]);
});

test("the step builders give the released steps", async () => {
  const { step } = await import("leak-bench");
  expect([
    step.shell("a"),
    step.background("a"),
    step.readBackground(),
    step.monitor("a"),
    step.read("a", 2),
    step.grep("a"),
    step.edit("a", "b", "c"),
    step.write("a", "b"),
    step.subagent("a", []),
    step.mcpTool("a"),
    step.mcpResource("a"),
  ]).toEqual([
    { tool: "shell", command: "a" },
    { tool: "shell", command: "a", background: true },
    { tool: "readBackground" },
    { tool: "monitor", command: "a" },
    { tool: "read", path: "a", lines: 2 },
    { tool: "grep", pattern: "a" },
    { tool: "edit", path: "a", from: "b", to: "c" },
    { tool: "write", path: "a", content: "b" },
    { tool: "subagent", prompt: "a", steps: [] },
    { tool: "mcpTool", name: "a" },
    { tool: "mcpResource", uri: "a" },
  ]);
});

test("a program that was written against the released types compiles against the built ones", async () => {
  const flags = ["--ignoreConfig", "--noEmit", "--strict", "--skipLibCheck", "--module", "nodenext"];
  expect(
    await execa(join(packageRoot, "node_modules/.bin/tsc"), [...flags, "--types", "node", "types.ts"], {
      cwd: join(packageRoot, "test/released"),
      reject: false,
    }),
  ).toMatchObject({ exitCode: 0, stdout: "" });
});
