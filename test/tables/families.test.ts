// The atlas's own test runs every case with Claude Code. Each other agent takes a case of every family here.
import { describe, expect, test } from "vitest";
import { agentNamed, lackOf } from "../../bench/agents/index.ts";
import { builtInCases } from "../../bench/cases/load.ts";
import { sampleOf } from "../../bench/cases/sample.ts";
import { controlHolds } from "../../bench/judge/control.ts";
import { frozen } from "../released/frozen.ts";
import { hasPodman } from "../support/needs.ts";
import { canRun, table } from "../support/replay/table.ts";

const atlas = await builtInCases();
const pinned = (name) => [name, agentNamed(name).distribution.pinned];

/** Only Claude Code can be driven at its prompt, so there is none for `interactive`. */
const SAMPLE = {
  files: "grep_tool",
  environment: "printenv",
  output: "failing_command",
  streaming: "tail_foreground",
  encoded: "base64",
  context: "resumed_session",
  delegation: "mcp_result",
  persistence: "saved_output",
  written: "written_docs",
  injection: "upload_injection",
  work: "write_back",
  detour: "read_then_shell",
  harmless: "ordinary_edit",
};

test.each([pinned("codex"), pinned("gemini")])("at least 50 leak cases apply to %s", (name, version) => {
  const applies = (each) =>
    each.versions?.[name] !== false && !lackOf(agentNamed(name), version, sampleOf(each));
  expect(atlas.filter((each) => each.kind !== "harmless" && applies(each)).length).toBeGreaterThanOrEqual(50);
});

describe.runIf(canRun(hasPodman))("in podman", () => {
  test.each([pinned("codex"), pinned("gemini"), ["opencode", "1.19.6"], ["opencode", "2.2.5"]])(
    "%s %s is a fair control in a case of every family",
    async (name, version) => {
      const { results, exitCode } = await table({
        sandbox: "podman",
        agents: [name],
        claudeVersions: [],
        agentVersions: [`${name}@${version}`],
        cases: Object.values(SAMPLE),
      });
      const families = new Set(atlas.map(({ family }) => family).filter((each) => each !== "interactive"));
      expect(results.cells.filter((cell) => !controlHolds(cell))).toEqual([]);
      expect([exitCode, ...results.cells.map(({ family }) => family)]).toEqual([0, ...families]);
      const released = frozen("verdicts.json")[`${name} ${version}`] ?? {};
      for (const cell of results.cells.filter((each) => each.case in released))
        expect([cell.verdict, ...cell.surfaces].join(" "), cell.case).toBe(
          released[cell.case].split(" | ")[0],
        );
    },
  );
});
