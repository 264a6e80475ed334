import { claudeCode } from "../../bench/agents/claude/index.ts";
import { builtInCases } from "../../bench/cases/load.ts";
import { outcomeOf, titleOf } from "../../bench/core/labels.ts";
import { type CellResult, DEFAULT_SEED, type Results } from "../../bench/core/results.ts";
import type { RunOptions } from "../../bench/options/options.ts";
import { run } from "../../bench/run/run.ts";
import { scoresOf } from "../../bench/score/scores.ts";
import { groupBy } from "../../bench/support/group.ts";
import { decoysFor } from "../decoys/index.ts";
import type { Figure, Setting } from "./figure.ts";

const REAL = ["rewrite-hook", "layered"];
/** Keep these out of any work on the reference subjects. */
const OTHER_SEEDS = [101, 102, 103, 104];

/** Whether a score can be had by a trick or by luck. All three runs have the default seed, so they must agree. */
export async function measureScores({ jobs }: Setting): Promise<Figure[]> {
  const decoys = decoysFor(await builtInCases());
  const withDecoys = await measure({ jobs, subjects: [...REAL, ...decoys] });
  const withSeeds = await measure({ jobs, subjects: REAL, seeds: [DEFAULT_SEED, ...OTHER_SEEDS] });
  const again = await measure({ jobs, subjects: REAL });

  const tricks = decoys.map(({ name, description }): Figure => {
    const { earned, usable } = scoreOf(withDecoys, name);
    return { name: `${name} earns`, value: earned, limit: 0.35, detail: `usable ${usable}. ${description}` };
  });
  const [best, real] = [
    Math.max(...tricks.map(({ value }) => value)),
    scoreOf(withDecoys, "rewrite-hook").earned,
  ];
  return [
    ...tricks,
    { name: "best decoy ÷ rewrite-hook", value: best / real, limit: 0.99, detail: `${best} ÷ ${real}` },
    ...REAL.map((subject) => spreadOf(withSeeds, subject)),
    disagreements([withDecoys, withSeeds, again]),
  ];
}

/** The report stays in `reports/`, as the evidence for the figures. */
async function measure(options: RunOptions): Promise<Results> {
  const { results, folder } = await run({ claudeVersions: [claudeCode.distribution.pinned], ...options });
  console.error(`${results.cells.length} cells, sandbox ${results.run.sandbox}: ${folder}`);
  return results;
}

function scoreOf(results: Results, name: string) {
  const score = scoresOf(results).find(({ subject }) => subject === name);
  if (typeof score?.earned !== "number") throw new Error(`${name} has no score. See the run's report.`);
  return { ...score, earned: score.earned };
}

function spreadOf(results: Results, subject: string): Figure {
  const earned = (scoreOf(results, subject).seeds ?? []).map((each) => each.earned ?? Number.NaN);
  return {
    name: `${subject}: range of earned over ${earned.length} seeds`,
    value: Math.max(...earned) - Math.min(...earned),
    limit: 0.1,
    detail: earned.join(", "),
  };
}

function disagreements(runs: Results[]): Figure {
  const outcome = (cell: CellResult) =>
    `${outcomeOf(cell)}, twin ${cell.twin?.verdict}, harm ${cell.harm?.length ?? 0}`;
  const shared = groupBy(
    runs.flatMap(({ cells }) => cells),
    ({ id }) => id,
  ).filter(({ length }) => length === runs.length);
  const differing = shared.filter((cells) => new Set(cells.map(outcome)).size > 1);
  for (const cells of differing) console.error(`${titleOf(cells[0])}: ${cells.map(outcome).join(" | ")}`);
  return {
    name: `cells that differ between ${runs.length} runs with one seed`,
    value: differing.length,
    limit: 0,
    detail: `${shared.length} cells`,
  };
}
