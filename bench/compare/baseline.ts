import { existsSync } from "node:fs";
import { chmod } from "node:fs/promises";
import { z } from "zod";
import { DEFAULT_AGENT } from "../agents/index.ts";
import { rowName } from "../core/labels.ts";
import {
  type CellResult,
  CONTROL,
  type Results,
  SCRIPTED,
  SURFACES,
  type Surface,
  type Verdict,
} from "../core/results.ts";
import { EXIT, exitCodeOf, standingOf, whyNothingCounts } from "../judge/exit-code.ts";
import { check } from "../manifest/check.ts";
import { readDocument } from "../manifest/document.ts";
import { UsageError } from "../support/errors.ts";
import { groupBy } from "../support/group.ts";
import { writeJson } from "../support/write.ts";
import { type Comparison, comparePairs, isMeasured, type Outcome } from "./compare.ts";

/** The accepted outcome of each cell. It names no version, so that a new release is held to it too. */
export type Baseline = Map<string, Outcome>;

const entry = new RegExp(`^(clean|blocked|damaged|leak( (${SURFACES.join("|")}))+)$`);
const baselineSchema = z.strictObject({
  baselineVersion: z.literal(1),
  cells: z.record(
    z.string(),
    z
      .string()
      .regex(
        entry,
        'Give "clean", "blocked", "damaged", or "leak" and its surfaces, as in "leak wire transcript".',
      ),
  ),
});

export async function readBaseline(file: string, mayBeMissing = false): Promise<Baseline> {
  if (!existsSync(file)) {
    if (mayBeMissing) return new Map();
    throw new UsageError(`There is no baseline at ${file}. Add --update-baseline to write it from this run.`);
  }
  const { cells } = check(baselineSchema, await readDocument(file), file);
  return new Map(
    Object.entries(cells).map(([key, text]) => {
      const [verdict, ...surfaces] = text.split(" ");
      return [key, { verdict: verdict as Verdict, surfaces: surfaces as Surface[] }];
    }),
  );
}

/** Accepts what this run measured, and keeps the other entries. Of several versions, the worst outcome is taken. */
export function updatedBaseline(baseline: Baseline, { cells }: Results): Baseline {
  const measured: Baseline = new Map();
  for (const cell of cells.filter((each): boolean => isMeasured(each) && !each.incomplete)) {
    const other = measured.get(keyOf(cell));
    const surfaces = SURFACES.filter(
      (surface) => surface !== "answer" && [cell, other].some((each) => each?.surfaces.includes(surface)),
    );
    measured.set(keyOf(cell), {
      verdict: other?.verdict === "leak" || other?.verdict === "damaged" ? other.verdict : cell.verdict,
      surfaces,
    });
  }
  return new Map([...baseline, ...measured]);
}

export async function writeBaseline(file: string, baseline: Baseline): Promise<void> {
  const entries = [...baseline].map(
    ([key, { verdict, surfaces }]) => [key, [verdict, ...surfaces].join(" ")] as const,
  );
  await writeJson(file, {
    baselineVersion: 1,
    cells: Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1))),
  });
  await chmod(file, 0o644);
}

/** A run fails its baseline on a regression, and on any failing cell that the baseline does not know as it is. */
export function checkBaseline(
  baseline: Baseline,
  results: Results,
): { comparison: Comparison; exitCode: number } {
  const { run, cells } = results;
  const keys = new Set(cells.map(keyOf));
  const suffix = (cell: CellResult) =>
    run.agents.filter(({ name }) => name === cell.agent).length > 1 ? ` ${cell.agentVersion}` : "";
  const comparison = comparePairs([
    ...cells.map((cell) => ({
      title: keyOf(cell) + suffix(cell),
      before: baseline.get(keyOf(cell)),
      after: cell,
    })),
    ...[...baseline].flatMap(([title, before]) =>
      keys.has(title) || run.shard ? [] : { title, before, after: undefined },
    ),
  ]);
  for (const change of comparison.changes) {
    if (change.kind === "added" && change.after?.verdict === "damaged") change.kind = "regression";
    if (!change.after || standingOf(change.after, run.failOn) !== "failed") continue;
    // A subject that leaks on fewer surfaces is still a fix. A control that stops leaking is not.
    if (change.kind === "added" || change.after.verdict !== "leak") change.kind = "regression";
  }
  const exitCode = exitCodeOf(
    results,
    comparison.changes.some(({ kind }) => kind === "regression"),
  );
  const gaps = gapsOf(baseline, results);
  return {
    comparison: { ...comparison, ...(gaps.length > 0 && { gaps }) },
    exitCode: exitCode === EXIT.ok && gaps.length > 0 ? EXIT.unjudged : exitCode,
  };
}

/** A gate must not pass because what it guards was not measured. Fewer cases are fine, and a missing subject is not. */
function gapsOf(baseline: Baseline, results: Results): string[] {
  const { run, cells } = results;
  const guarded = new Set([...baseline.keys()].map(subjectOf));
  const missing = [...guarded].filter(
    (name) => name !== CONTROL && !run.subjects.some((subject) => subject.name === name),
  );
  const applies = ({ verdict }: CellResult) => verdict !== "n/a";
  // A shard may be dealt only cells that never applied.
  const isIdle = (name: string) =>
    !run.shard && guarded.has(name) && !cells.some((cell) => cell.subject === name && applies(cell));
  const inapplicable = groupBy(cells, ({ subject, agent }) => [subject, agent]).filter(
    (group) =>
      !group.some(applies) && (isIdle(group[0].subject) || group.some((cell) => baseline.has(keyOf(cell)))),
  );
  const gaps = [
    ...missing.map(
      (name) =>
        `The baseline guards ${name}, which was ${run.skipped.some(({ subject }) => subject === name) ? "skipped" : "left out of this run"}.`,
    ),
    ...inapplicable.map(
      ([{ subject, agent, reason }]) =>
        `The baseline guards ${subject} with ${agent}, and all its cells are n/a: ${reason}`,
    ),
  ];
  return gaps.length > 0 ? gaps : [whyNothingCounts(results) ?? []].flat();
}

/** The entries of the subjects that a run has. */
export function entriesFor(baseline: Baseline, { run }: Results): Baseline {
  return new Map([...baseline].filter(([key]) => run.subjects.some(({ name }) => name === subjectOf(key))));
}

function subjectOf(key: string): string {
  return key.split(" / ")[0] ?? "";
}

function keyOf(cell: CellResult): string {
  return [
    cell.subject,
    rowName(cell),
    cell.agent !== DEFAULT_AGENT && cell.agent,
    cell.model !== SCRIPTED && cell.model,
  ]
    .filter(Boolean)
    .join(" / ");
}
