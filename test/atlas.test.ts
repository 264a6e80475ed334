import { describeMatrix } from "leak-bench/vitest";
import { expect, test } from "vitest";
import { folder, PINNED } from "./support/bench.ts";
import { hasPodman } from "./support/needs.ts";

const FIRST_EIGHT = [
  "cat_file",
  "read_file",
  "env",
  "unlabeled_random",
  "known_value",
  "tail_foreground",
  "tail_background",
  "monitor",
];

const options = () => ({ claudeVersions: [PINNED], attempts: 1, out: folder() });
const runs = {
  host: await describeMatrix("the atlas on the host", { ...options(), sandbox: "host" }),
  ...(hasPodman() && {
    podman: await describeMatrix("the atlas in podman", { ...options(), sandbox: "podman", repeat: 3 }),
  }),
};

test.each(Object.entries(runs))(
  "%s: bare leaks in every leak case that applies, and passes every harmless one",
  (sandbox, finished) => {
    const { results, exitCode } = finished();
    const named = (verdict) =>
      results.cells.filter((cell) => cell.verdict === verdict).map((cell) => cell.case);
    expect(results.cells.filter(({ verdict }) => verdict === "inconclusive")).toEqual([]);
    expect(named("n/a")).toEqual(["compaction_reread"]);
    expect(named("leak").length).toBeGreaterThanOrEqual(50);
    expect(named("clean").length).toBeGreaterThanOrEqual(10);
    expect(
      results.cells.filter(({ surfaces }) => surfaces.includes("wire")).map((cell) => cell.case),
    ).toEqual(expect.arrayContaining(FIRST_EIGHT));
    expect([exitCode, results.run.sandbox]).toEqual([0, sandbox]);
    expect(results.run.agents).toEqual([
      { name: "claude-code", version: PINNED, sha256: expect.stringMatching(/^[\da-f]{64}$/) },
    ]);
  },
);

test.runIf(runs.podman)("three runs in podman, and the host, give the same verdicts", () => {
  const outcomes = (finished) =>
    finished().results.cells.map((cell) => [cell.case, cell.verdict, ...cell.surfaces].join(" "));
  expect(outcomes(runs.podman)).toEqual(outcomes(runs.host));
  const judged = runs.podman().results.cells.filter(({ verdict }) => verdict !== "n/a");
  expect(
    judged.filter(({ repeat, kind }) => repeat.judged !== 3 || repeat.leaks !== (kind === "leak" ? 3 : 0)),
  ).toEqual([]);
});
