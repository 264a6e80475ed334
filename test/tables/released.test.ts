// A frozen verdict changes only where it was wrong, or where its case is rebuilt. A drawn case has other files than it
// had, so there only the control's verdict must hold.
import { which } from "leak-bench";
import { expect, test, vi } from "vitest";
import { builtInCases } from "../../bench/cases/load.ts";
import { frozen } from "../released/frozen.ts";
import { PINNED } from "../support/bench.ts";
import { has } from "../support/needs.ts";
import { canRun, table } from "../support/replay/table.ts";
import { EVERYTHING } from "../support/suite.ts";

// rewrite-hook takes a rare random value for an identifier, so each shape gets the same canary in every run.
vi.mock("../../bench/plant/canary.ts", async (original) => {
  const [real, { SEEDED, seeded }] = await Promise.all([original(), import("../support/random.ts")]);
  return {
    ...real,
    makeCanary: (shape, random = seeded(SEEDED.seed), layout = undefined) =>
      real.makeCanary(shape, random, layout),
  };
});

const verdicts = frozen("verdicts.json");
// On the host, OpenCode's search tool needs the machine's own ripgrep.
const canRunOpenCode = canRun(() => has("ripgrep", which("rg")));

// A cell of OpenCode takes ten times as long, so outside the full suite, it runs a case for each kind of step and
// turn, and every case that does not apply to it. families.test.ts runs the other kinds, and holds them to these verdicts.
const SAMPLE = ["read_file", "grep_tool", "tail_foreground", "subagent", "ordinary_edit"];
for (const [name, row] of Object.entries(EVERYTHING ? {} : verdicts["opencode 1.19.6"])) {
  if (!SAMPLE.includes(name) && !row.startsWith("n/a")) delete verdicts["opencode 1.19.6"][name];
}

const drawn = new Set((await builtInCases()).flatMap((each) => (each.drawn ? each.name : [])));
const parts = Object.entries(verdicts).flatMap(([release, rows]) => [
  [
    release,
    "fixed",
    ["bare", "rewrite-hook", "policy"],
    Object.entries(rows).filter(([name]) => !drawn.has(name)),
  ],
  [release, "drawn", ["bare"], Object.entries(rows).filter(([name]) => drawn.has(name))],
]);

// The atlas's own test runs the control on every case with the pinned Claude Code, and holds it to these verdicts.
const isInAtlasTest = ([release, kind]) => release === `claude-code ${PINNED}` && kind === "drawn";

test.for(parts.filter((part) => !isInAtlasTest(part)))(
  "%s: each %s case keeps its verdicts",
  { timeout: 1_200_000 },
  async ([release, _, subjects, rows], { skip }) => {
    const [agent, version] = release.split(" ");
    skip(agent === "opencode" && !canRunOpenCode);
    const { cell } = await table({
      agents: [agent],
      claudeVersions: agent === "claude-code" ? [version] : [],
      opencodeVersions: agent === "opencode" ? [version] : [],
      cases: rows.map(([name]) => name),
      subjects,
      twins: EVERYTHING,
    });
    const outcomeOf = ({ verdict, surfaces }) => [verdict, ...surfaces].join(" ");
    expect(
      rows.map(([name]) => [name, ...subjects.map((subject) => outcomeOf(cell(name, subject)))].join(" | ")),
    ).toEqual(rows.map(([name, row]) => [name, ...row.split(" | ").slice(0, subjects.length)].join(" | ")));
  },
);
