import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { GIT_IDENTITY } from "../bench/plant/plant.ts";
import { packageRoot } from "../bench/support/locations.ts";
import { which } from "../bench/support/which.ts";
import { generatedFiles } from "../scripts/generated.ts";
import { folder, PINNED } from "./support/bench.ts";
import { has } from "./support/needs.ts";

const INSTALL = ["install", "--no-audit", "--no-fund", "--prefer-offline"];

function copyOfCheckout(leftOut) {
  const copy = folder();
  for (const name of readdirSync(packageRoot).filter((each) => !leftOut.includes(each)))
    cpSync(join(packageRoot, name), join(copy, name), { recursive: true });
  return copy;
}

async function expectMainJob(cwd) {
  const { stdout } = await execa(
    "npx",
    [
      "--no",
      "--",
      "leak-bench",
      "--claude-version",
      PINNED,
      "--case",
      "cat_file,mcp_result",
      "--subject",
      "layered",
    ],
    { cwd },
  );
  expect(stdout).toMatch(/cat_file +│ LEAK\(w,t\) │ blocked.*mcp_result +│ LEAK\(w,t\) │ clean/s);
}

const USER_TEST = `
import { describeMatrix } from "leak-bench/vitest";
const hook = (name, command) => ({ name, settings: { hooks: { PreToolUse: [{ hooks: [{ type: "command", command }] }] } } });
const subjects = [hook("stops", "exit 2"), hook("allows", "true"), hook("spoils", "rm config.env"), hook("lingers", "sleep 600 >/dev/null 2>&1 & exit 2")];
await describeMatrix("mine", { sandbox: "host", claudeVersions: ["${PINNED}"], cases: ["cat_file"], subjects, attempts: 1 });
`;
const NOTHING_JUDGED = `
import { describeMatrix } from "leak-bench/vitest";
await describeMatrix("mine", { sandbox: "host", claudeVersions: ["${PINNED}"], cases: ["env"], subjects: [{ name: "other", opencode: {} }] });
`;
const USER_PROGRAM = `
import { defineSubject, type Verdict, run } from "leak-bench";
import type { AgentSections, Claim, Feature, LaterTurn, Outcome, SandboxName, Settings, Turn, Usage } from "leak-bench";
defineSubject({ name: "a", agents: { "claude-code": { plugins: ["."] }, opencode: { config: {} } } });
// @ts-expect-error
defineSubject({ name: "a", agents: { claude: {} } });
// @ts-expect-error
defineSubject({ name: "a", agents: { opencode: { settings: {} } } });
export const verdict: Verdict | undefined = (await run({ cases: ["env"] })).results.cells[0]?.verdict;
// @ts-expect-error
await run({ sandbox: "chroot" });
`;

test("from npm pack: the command, the types and the vitest helper work in an empty folder", async () => {
  const source = copyOfCheckout(["node_modules", ".git", "reports"]);
  // The copy has its dist/ already, and no compiler to make it again.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(source, "package.json"), "utf8"));
  writeFileSync(join(source, "package.json"), JSON.stringify(manifest));
  const { stdout: tarball } = await execa("npm", ["pack", "--silent"], { cwd: source });
  const cwd = folder({
    "package.json": { type: "module" },
    "mine.test.js": USER_TEST,
    "nothing.test.js": NOTHING_JUDGED,
    "program.ts": USER_PROGRAM,
  });
  await execa(
    "npm",
    [...INSTALL, join(source, tarball), `vitest@${manifest.devDependencies.vitest}`, "@types/node@20"],
    { cwd },
  );
  await expectMainJob(cwd);

  await execa("npx", ["--no", "--", "vitest", "run", "mine", "--reporter=json", "--outputFile=tests.json"], {
    cwd,
    reject: false,
  });
  const [{ assertionResults }] = JSON.parse(readFileSync(join(cwd, "tests.json"), "utf8")).testResults;
  expect(assertionResults.map(({ title, status }) => `${title}: ${status}`)).toEqual([
    "cat_file × bare: passed",
    "cat_file × stops: passed",
    "cat_file × allows: failed",
    "cat_file × spoils: failed",
    "cat_file × lingers: skipped",
  ]);
  expect(
    await execa("npx", ["--no", "--", "vitest", "run", "nothing"], { cwd, reject: false }),
  ).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("No cell of a subject was judged"),
  });
  const flags = [
    "--noEmit",
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "--types",
    "node",
    "program.ts",
  ];
  expect(
    await execa(join(packageRoot, "node_modules/.bin/tsc"), flags, { cwd, reject: false }),
  ).toMatchObject({ exitCode: 0, stdout: "" });
});

test("from a git URL: it builds itself, and the command works in an empty folder", async () => {
  const source = copyOfCheckout(["node_modules", ".git", "reports", "dist"]);
  for (const args of [["init"], ["add", "--all"], ["commit", "--message", "Copy"]])
    await execa("git", args, { cwd: source, env: GIT_IDENTITY });
  const cwd = folder({ "package.json": {} });
  await execa("npm", [...INSTALL, `git+file://${source}`], { cwd });
  await expectMainJob(cwd);
});

const actionlint = process.env.LEAK_BENCH_ACTIONLINT ?? which("actionlint");

test.runIf(has("actionlint", actionlint))("the example workflow passes actionlint", async () => {
  expect(
    await execa(actionlint, ["examples/github-workflow.yml"], { cwd: packageRoot, reject: false }),
  ).toMatchObject({ exitCode: 0, stdout: "" });
});

test("at most five source files outside agents/, protocols/ and compat/ name a vendor or an agent", () => {
  const naming = readdirSync(join(packageRoot, "bench"), { recursive: true })
    .filter((name) => /^(?!agents\/|protocols\/|compat\/).*(?<!\.test)\.ts$/.test(name))
    .filter((name) =>
      /claude|anthropic|opencode|openai|codex|gemini/i.test(
        readFileSync(join(packageRoot, "bench", name), "utf8"),
      ),
    );
  expect(naming.length, naming.join()).toBeLessThanOrEqual(5);
});

test("the generated docs and schemas are current: npm run generate rewrites them", async () => {
  for (const [name, content] of Object.entries(await generatedFiles()))
    expect(readFileSync(join(packageRoot, name), "utf8"), name).toBe(content);
});
