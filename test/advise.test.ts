import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { advise, renderAdvice, renderFirstSteps } from "leak-bench";
import { beforeAll, describe, expect, test } from "vitest";
import { forSharing } from "../bench/report/share.ts";
import { bench, folder, resultsIn } from "./support/bench.ts";
import { command } from "./support/command.ts";
import { rewriter } from "./support/filters.ts";
import { hasPodman } from "./support/needs.ts";

describe.runIf(hasPodman())("with the real agent", () => {
  const mask = (name, prefix) => rewriter(name, `text.replace(/${prefix}_\\w+/g, "[hidden]")`);
  const filters = folder({ "npm.json": mask("npm", "npm"), "git.json": mask("git", "gh[pousr]") });
  const subjects = ["git.json", "npm.json"].map((name) => join(filters, name));
  const filesOf = (root) =>
    readdirSync(root, { recursive: true }).map((name) => [name, statSync(join(root, name)).mtimeMs]);
  let run;
  beforeAll(async () => {
    run = await bench({ sandbox: "podman", cases: ["git_remote", "npmrc"], subjects });
  });

  test("two hooks that rewrite one output are not advised together, and a remedy closes the other gap", async () => {
    const before = filesOf(run.folder);
    const { stdout, exitCode } = await command(["advise", run.folder, "--out", folder(), "--json"]);
    const advice = JSON.parse(stdout);
    expect([exitCode, filesOf(run.folder)]).toEqual([0, before]);
    expect(advice.runs[0]).toMatchObject({
      subject: "git+npm",
      finding: expect.stringContaining("do not add up"),
    });
    expect(advice).toMatchObject({ open: [], harm: [], earned: { before: 0, after: 1 } });
    expect(advice.steps).toMatchObject([
      { subject: "git", kind: "filter", closes: [{ name: "git_remote" }] },
      { subject: "deny-stores", kind: "remedy", closes: [{ name: "npmrc" }] },
    ]);

    const shown = resultsIn(advice.folder).cells.find(
      (each) => each.case === "npmrc" && each.subject === "git+deny-stores",
    );
    const wasRun = JSON.parse(
      readFileSync(shown.reproduce.find((arg) => arg.includes("+/")).split("+")[1], "utf8"),
    );
    const printed = /~\/\.claude\/settings\.json:\n(.*?\n {5}\})/s.exec(renderAdvice(advice))[1];
    expect(shown.verdict).toBe("blocked");
    expect(wasRun.agents).toEqual({ "claude-code": { scope: "user", settings: JSON.parse(printed) } });
    expect(renderFirstSteps(advice, 80, 1)).toMatch(/^1\. Add git\n(?!.*Deny)/s);
  });

  test("a subject that changed is measured again, and one that is gone is left out", async () => {
    const copy = folder();
    cpSync(run.folder, copy, { recursive: true });
    const all = resultsIn(copy);
    writeFileSync(
      join(copy, "results.json"),
      JSON.stringify({ ...all, cells: all.cells.filter((each) => each.case === "git_remote") }),
    );
    writeFileSync(subjects[0], JSON.stringify(mask("git", "nothing")));
    rmSync(subjects[1]);
    const advice = await advise({ run: copy, out: folder() });
    expect(advice).toMatchObject({
      steps: [],
      open: [{ name: "git_remote", kind: "sent" }],
      runs: [{ subject: "git", finding: expect.stringContaining("has changed") }],
      untried: { subjects: expect.arrayContaining(["sensitive-canary"]) },
    });
    expect(advice.notes[0]).toMatch(/^npm is left out.*npm\.json/);
  });

  test("a shared copy names no file to run, and an interrupted advice claims nothing", async () => {
    const shared = folder({ "results.json": forSharing(run.results) });
    const advice = await advise({ run: shared, out: folder(), signal: AbortSignal.abort() });
    expect(advice).toMatchObject({ status: "interrupted", steps: [], closed: [], runs: [] });
    expect(advice.notes).toEqual(subjects.map(() => expect.stringContaining("a shared copy")));
  });
});
