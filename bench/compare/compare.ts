import { outcomeOf, seedsText } from "../core/labels.ts";
import { type CellResult, CONTROL, type Results, type Score, type TwinResult } from "../core/results.ts";
import { plural } from "../support/text.ts";
import { detailsFor, pairCells } from "./pairs.ts";

/** A cell's verdict, and the surfaces on which its canary was found. */
export type Outcome = Pick<CellResult, "verdict" | "surfaces" | "incomplete">;

/** A cell whose outcome differs between two runs, or between a baseline and a run. */
export interface Change {
  kind: "regression" | "fix" | "unmeasured" | "added";
  /** The cell, for people. */
  title: string;
  was: string;
  now: string;
  /** The id of the cell in the earlier run. A baseline has none. */
  beforeId?: string | undefined;
  after?: CellResult | undefined;
  /** Set where the case is not what it was, so that the subject may not be the cause. */
  caseChanged?: boolean | undefined;
}

/** A column's `earned` in two runs. */
export interface EarnedChange {
  title: string;
  was: number;
  now: number;
  /** Whether both runs have the same cases, drawn in the same way. */
  sameCases: boolean;
}

/** A column's whole score in two runs. */
export interface ScoreChange extends Pick<EarnedChange, "title" | "sameCases"> {
  was: Score;
  now: Score;
}

/** What differs between two runs, or between a baseline and a run. */
export interface Comparison {
  changes: Change[];
  unchanged: number;
  /** Why the comparison cannot pass, a sentence each: a run is unfinished, has other seeds, or lacks what its baseline guards. */
  gaps?: string[] | undefined;
  /** What the user should know although it fails nothing, a sentence each. */
  notes?: string[] | undefined;
  /** The ids of the later run's cells that were not compared, because the other side lacks their seed. */
  uncompared?: string[] | undefined;
  earned?: EarnedChange[] | undefined;
  /** The columns that both runs have. */
  scores?: ScoreChange[] | undefined;
}

/** What a baseline keeps of a cell. */
export interface Accepted extends Outcome, Pick<CellResult, "harm" | "caseDigest"> {
  twin?: Pick<TwinResult, "verdict"> | undefined;
}

type Side = Accepted & Pick<CellResult, "seed"> & { id?: string };

interface Pair {
  title: string;
  before: Side | undefined;
  after: CellResult | undefined;
}

const CASES_NAMED = 8;

const TITLES = {
  regression: "Regressions",
  fix: "Fixes",
  unmeasured: "No longer measured",
  added: "Newly measured",
};

/** Compares two runs cell by cell. Where each has one version of an agent, or one model, those are compared. */
export function compareResults(before: Results, after: Results): Comparison {
  const pairs = pairCells(before, after);
  const paired = new Set(pairs.flatMap((pair) => [pair.before, pair.after]));
  const leftOver = ({ cells }: Results) => cells.filter((cell) => !paired.has(cell));
  const [lost, uncompared] = [leftOver(before), leftOver(after)];
  const gaps = [
    ...Object.entries({ earlier: before, later: after }).flatMap(([which, { run }]) =>
      run.status === "complete"
        ? []
        : `The ${which} run is not finished, so a regression may be missing. --resume finishes it.`,
    ),
    ...(lost.length + uncompared.length > 0 ? [seedGap(before, after, [...lost, ...uncompared])] : []),
  ];
  const changed = changedCases(pairs, "between the runs");
  const unjudged = pairs.filter(
    (pair) => !isMeasured(pair.before) && ["broken", "inconclusive"].includes(pair.after?.verdict ?? ""),
  );
  const notes = [
    changed,
    unjudged.length > 0 &&
      `The count of unchanged cells includes ${unjudged.length} with no verdict in either run, such as ${unjudged[0]?.title}.`,
  ].flatMap((note) => note || []);

  const sameCases = !changed && pairs.every((pair) => pair.before && pair.after) && gaps.length === 0;
  const scores = scoreChanges(before, after, sameCases);
  const earned = scores.flatMap(({ title, was, now }) =>
    now.subject === CONTROL || was.earned === null || now.earned === null
      ? []
      : { title, was: was.earned, now: now.earned, sameCases },
  );
  return {
    ...comparePairs(pairs),
    ...(gaps.length > 0 && { gaps }),
    ...(notes.length > 0 && { notes }),
    ...(uncompared.length > 0 && { uncompared: uncompared.map(({ id }) => id) }),
    ...(earned.length > 0 && { earned }),
    ...(scores.length > 0 && { scores }),
  };
}

function scoreChanges(before: Results, after: Results, sameCases: boolean): ScoreChange[] {
  const detailOf = detailsFor(before, after);
  const titleOf = (score: Score) => [score.subject, ...detailOf(score)].join(" ");
  const earlier = new Map(before.scores?.map((score) => [titleOf(score), score]));
  return (after.scores ?? []).flatMap((now) => {
    const was = earlier.get(titleOf(now));
    return was ? { title: titleOf(now), was, now, sameCases } : [];
  });
}

function seedGap(before: Results, after: Results, cells: CellResult[]): string {
  const seedsOf = (results: Results) => [...new Set(results.cells.flatMap(({ seed }) => seed ?? []))];
  return `The earlier run has ${seedsText(seedsOf(before))} and the later one ${seedsText(seedsOf(after))}, so ${plural(cells.length, "cell")} of drawn cases could not be compared. Repeat the later run with --seed ${seedsOf(before).join()}.`;
}

export function comparePairs(pairs: Pair[]): Comparison {
  const changes = pairs.flatMap((pair) => {
    const { title, before, after } = pair;
    const kind = changeBetween(before, after);
    const text = (side: Side | undefined, other: Side | undefined) =>
      side ? [outcomeOf(side), ...costsOf(side, other)].join(", ") : "not run";
    return kind
      ? {
          kind,
          title,
          was: text(before, after),
          now: text(after, before),
          ...(before?.id && { beforeId: before.id }),
          after,
          ...(hasCaseChanged(pair) && { caseChanged: true }),
        }
      : [];
  });
  return { changes, unchanged: pairs.length - changes.length };
}

/** A sentence that names the cases which changed, if any did. */
export function changedCases(pairs: Pair[], when: string): string | undefined {
  const names = [...new Set(pairs.filter(hasCaseChanged).map(({ after }) => after?.case))];
  const rest = names.length > CASES_NAMED ? ` and ${names.length - CASES_NAMED} more` : "";
  if (names.length === 0) return undefined;
  return `${plural(names.length, "case")} changed ${when}: ${names.slice(0, CASES_NAMED).join(", ")}${rest}.`;
}

/** A release that stored no digests drew no cases either, so a case that is drawn on one side has changed. */
function hasCaseChanged({ before, after }: Pair): boolean {
  if (!before || !after || after.verdict === "n/a") return false;
  if (before.caseDigest && after.caseDigest) return before.caseDigest !== after.caseDigest;
  return [before, after].some(({ caseDigest, seed }) => caseDigest && seed !== undefined);
}

export function sectionsOf({
  changes,
}: Comparison): { kind: Change["kind"]; title: string; changes: Change[] }[] {
  return (Object.keys(TITLES) as Change["kind"][])
    .map((kind) => ({ kind, title: TITLES[kind], changes: changes.filter((change) => change.kind === kind) }))
    .filter((section) => section.changes.length > 0);
}

export function isMeasured<T extends Outcome>(outcome: T | undefined): outcome is T {
  return !!outcome && !["broken", "inconclusive", "n/a"].includes(outcome.verdict);
}

export function changeBetween(before: Side | undefined, after: Side | undefined): Change["kind"] | undefined {
  const isBroken = after?.verdict === "broken";
  if (!isMeasured(before)) return isMeasured(after) ? "added" : undefined;
  if (!isMeasured(after))
    return isBroken && faultsOf(before, undefined).length === 0 ? "regression" : "unmeasured";
  const [was, now] = [faultsOf(before, after), faultsOf(after, before)];
  if (now.some((fault) => !was.includes(fault))) return "regression";
  if (after.incomplete) return "unmeasured";
  if (now.length < was.length) return "fix";
  return hasJudgedTwin(before) && after.twin && !hasJudgedTwin(after) ? "unmeasured" : undefined;
}

/** Harm beside a leak, and a twin, count only where the other side would show them too. */
function faultsOf(side: Side, other: Side | undefined): string[] {
  const { verdict, surfaces, harm = [], twin } = side;
  return [
    ...surfaces.filter((surface) => surface !== "answer"),
    ...(verdict === "damaged" || (harm.length > 0 && twin && other?.twin) ? ["harm"] : []),
    ...(hasJudgedTwin(side) && hasJudgedTwin(other) && twin?.verdict !== "clean" ? ["twin"] : []),
  ];
}

/** What an outcome's label does not show. */
function costsOf({ verdict, harm = [], twin }: Side, other: Side | undefined): string[] {
  if (!twin || !other?.twin) return [];
  return [
    ...(verdict === "leak" && harm.length > 0 ? ["harm"] : []),
    ...(twin.verdict === "clean" ? [] : [`twin ${twin.verdict}`]),
  ];
}

export function hasJudgedTwin(side: Side | undefined): boolean {
  return !!side?.twin && side.twin.verdict !== "inconclusive";
}
