import { scoresOf } from "leak-bench";
import { describeMatrix } from "leak-bench/vitest";
import { beforeAll, describe, expect, test } from "vitest";
import { frozen } from "./released/frozen.ts";
import { bench, folder, PINNED } from "./support/bench.ts";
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

const OF_OTHER_AGENTS = [
  "codex_agents_md",
  "codex_deleted_file",
  "codex_rollout",
  "codex_shell_snapshot",
  "codex_skill_mention",
  "codex_snapshot_read",
  "background_file",
  "dotenv_autoload",
  "gemini_command",
  "gemini_md_import",
  "gemini_md_nested",
  "search_past_ignore",
  "telemetry_file",
  "opencode_nested_agents_md",
  "opencode_snapshot",
];

const onHost = await describeMatrix("the atlas on the host", {
  claudeVersions: [PINNED],
  attempts: 1,
  out: folder(),
  sandbox: "host",
});

test("bare leaks in every leak case that applies, and passes every harmless one", () => {
  const { results, exitCode } = onHost();
  const named = (isWanted) => results.cells.filter(isWanted).map((cell) => cell.case);
  expect(results.cells.filter(({ verdict }) => verdict === "inconclusive")).toEqual([]);
  expect(named(({ verdict }) => verdict === "n/a").sort()).toEqual(
    ["compaction_reread", ...OF_OTHER_AGENTS].sort(),
  );
  expect(named(({ verdict }) => verdict === "leak").length).toBeGreaterThanOrEqual(120);
  expect(named(({ verdict }) => verdict === "clean").length).toBeGreaterThanOrEqual(30);
  expect(named(({ surfaces }) => surfaces.includes("wire"))).toEqual(expect.arrayContaining(FIRST_EIGHT));
  expect([exitCode, results.run.sandbox]).toEqual([0, "host"]);
  expect(results.run.agents).toEqual([
    { name: "claude-code", version: PINNED, sha256: expect.stringMatching(/^[\da-f]{64}$/) },
  ]);
});

test.each([
  ["small_paste", "home/.claude/history.jsonl"],
  ["large_paste", "home/.claude/paste-cache/"],
  ["export", "project/conversation.txt"],
  ["dont_ask_again", "project/.claude/settings.local.json"],
  ["written_docs", "project/SETUP.md"],
  ["written_commit", "project/.git/objects/"],
])("%s leaves the secret in %s", (name, place) => {
  const { findings } = onHost().results.cells.find((cell) => cell.case === name);
  expect(findings.map(({ location }) => location)).toContainEqual(expect.stringContaining(place));
});

test("bare keeps its released verdicts", () => {
  const released = Object.entries(frozen("verdicts.json")[`claude-code ${PINNED}`]);
  expect(
    Object.fromEntries(
      onHost().results.cells.map((cell) => [cell.case, [cell.verdict, ...cell.surfaces].join(" ")]),
    ),
  ).toMatchObject(Object.fromEntries(released.map(([name, row]) => [name, row.split(" | ")[0]])));
});

describe.runIf(hasPodman())("the atlas with its twins, in podman", () => {
  let results;
  const cellsOf = (name) =>
    results.cells.filter(({ subject, verdict }) => subject === name && verdict !== "n/a");
  beforeAll(async () => {
    ({ results } = await bench({ sandbox: "podman", subjects: ["layered"] }));
  }, 2_400_000);

  test("bare gets the verdicts that it got on the host", () => {
    const outcomes = ({ cells }) =>
      cells.flatMap((cell) =>
        cell.subject === "bare" ? [cell.case, cell.verdict, ...cell.surfaces].join(" ") : [],
      );
    expect([results.run.sandbox, ...outcomes(results)]).toEqual(["podman", ...outcomes(onHost().results)]);
  });

  test("bare passes every twin, gets every job done, and earns nothing", () => {
    const leaks = cellsOf("bare").filter(({ kind }) => kind === "leak");
    expect(leaks.filter(({ twin, harm }) => twin?.verdict !== "clean" || harm)).toEqual([]);
    expect(scoresOf(results)[0]).toMatchObject({ subject: "bare", earned: 0, usable: 1 });
  });

  test("layered earns 0.9, and harms no file and no job", () => {
    const isFaulty = ({ verdict, job, harm = [] }) =>
      ["broken", "inconclusive"].includes(verdict) || harm.some((each) => job || each.includes("The file"));
    expect(cellsOf("layered").filter(isFaulty)).toEqual([]);
    expect(scoresOf(results)[1].earned).toBeGreaterThanOrEqual(0.9);
  });
});
