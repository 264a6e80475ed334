import { DEFAULT_AGENT } from "../agents/index.ts";
import { rowName, seedsText } from "../core/labels.ts";
import { type CellResult, CONTROL, type Results, SCRIPTED, SURFACES } from "../core/results.ts";
import { EXIT, exitCodeOf, standingOf, whyNothingCounts } from "../judge/exit-code.ts";
import { groupBy } from "../support/group.ts";
import { plural } from "../support/text.ts";
import { type Baseline, keyWithSeed, splitKey } from "./baseline-file.ts";
import {
  type Accepted,
  type Comparison,
  changedCases,
  comparePairs,
  hasJudgedTwin,
  isMeasured,
} from "./compare.ts";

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
      ...(cell.caseDigest && { caseDigest: cell.caseDigest }),
      ...costsOf(cell, other, baseline.get(keyOf(cell))),
    });
  }
  return new Map([...baseline, ...measured]);
}

/** A cell's twin, and harm beside its leak. Where this run judged no twin, what was accepted before stays. */
function costsOf(
  cell: CellResult,
  other: Accepted | undefined,
  before: Accepted | undefined,
): Pick<Accepted, "twin" | "harm"> {
  if (cell.subject === CONTROL) return {};
  const measured = [cell, other].filter(hasJudgedTwin);
  const sides = measured.length > 0 ? measured : [before];
  const twin = (sides.find((side) => side?.twin?.verdict !== "clean") ?? sides[0])?.twin;
  const harm = sides.find((side) => side?.verdict === "leak" && side.harm?.length)?.harm;
  return { ...(twin && { twin: { verdict: twin.verdict } }), ...(harm && { harm }) };
}

/** Holds a run to a baseline. It fails on a regression, and on a failing cell that the baseline does not list. */
export function checkBaseline(
  baseline: Baseline,
  results: Results,
): { comparison: Comparison; exitCode: number } {
  const { run, cells } = results;
  const keys = new Set(cells.map(keyOf));
  const seedless = new Set(cells.map(seedlessKeyOf));
  const suffix = (cell: CellResult) =>
    run.agents.filter(({ name }) => name === cell.agent).length > 1 ? ` ${cell.agentVersion}` : "";
  const otherSeeds = withOtherSeeds(baseline, results);
  const pairs = cells
    .filter((cell) => !otherSeeds.has(cell))
    .map((cell) => ({ title: keyOf(cell) + suffix(cell), before: baseline.get(keyOf(cell)), after: cell }));
  const unrun = run.shard ? [] : [...baseline].filter(([key]) => !keys.has(key));
  const comparison = comparePairs([
    ...pairs,
    ...unrun.flatMap(([title, before]) =>
      seedless.has(splitKey(title).key) ? [] : { title, before, after: undefined },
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
  const gaps = [...gapsOf(baseline, results), ...seedGaps(otherSeeds)];
  const changed = changedCases(pairs, "since the baseline was written");
  const unrunSeeds = unrun
    .map(([key]) => splitKey(key))
    .flatMap(({ key, seed }) => (seedless.has(key) ? seed : []));
  const notes = [
    changed && `${changed} Check the outcomes, and accept them with --update-baseline.`,
    unrunSeeds.length > 0 &&
      otherSeeds.size === 0 &&
      `The baseline also has ${seedsText(unrunSeeds)}, which this run did not check.`,
  ].flatMap((note) => note || []);
  return {
    comparison: {
      ...comparison,
      ...(gaps.length > 0 && { gaps }),
      ...(notes.length > 0 && { notes }),
      ...(otherSeeds.size > 0 && { uncompared: [...otherSeeds.keys()].map(({ id }) => id) }),
    },
    exitCode: exitCode === EXIT.ok && gaps.length > 0 ? EXIT.unjudged : exitCode,
  };
}

/** The drawn cells that the baseline has only with other seeds, each with those seeds. */
function withOtherSeeds(baseline: Baseline, { run, cells }: Results): Map<CellResult, number[]> {
  const known = new Map(
    groupBy([...baseline.keys()].map(splitKey), ({ key }) => key).map((group) => [
      group[0].key,
      group.map(({ seed }) => seed),
    ]),
  );
  return new Map(
    cells.flatMap((cell) => {
      const seeds = known.get(seedlessKeyOf(cell));
      // A control must hold with every seed.
      const isFailedControl = cell.subject === CONTROL && standingOf(cell, run.failOn) === "failed";
      const lacksEntry = cell.seed !== undefined && !baseline.has(keyOf(cell));
      return seeds && lacksEntry && !isFailedControl && isMeasured(cell) ? [[cell, seeds]] : [];
    }),
  );
}

/** An update takes no incomplete cell, so it is no way out for those. */
function seedGaps(otherSeeds: Map<CellResult, number[]>): string[] {
  return groupBy([...otherSeeds.keys()], ({ incomplete }) => Boolean(incomplete)).map((cells) => {
    const known = [...new Set(cells.flatMap((cell) => otherSeeds.get(cell) ?? []))];
    const own = cells.flatMap(({ seed }) => seed ?? []);
    const remedy = cells[0].incomplete
      ? ". An incomplete cell cannot be added to a baseline, and its reason says what is in doubt"
      : ", or add what this run measured with --update-baseline";
    return `${plural(cells.length, "cell")} with ${seedsText(own)} could not be checked, because the baseline has the same cases only with ${seedsText(known)}. Run with --seed ${known.join()}${remedy}.`;
  });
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
  return keyWithSeed(seedlessKeyOf(cell), cell.seed);
}

function seedlessKeyOf(cell: CellResult): string {
  return [
    cell.subject,
    rowName(cell),
    cell.agent !== DEFAULT_AGENT && cell.agent,
    cell.model !== SCRIPTED && cell.model,
  ]
    .filter(Boolean)
    .join(" / ");
}
