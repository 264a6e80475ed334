import chalk from "chalk";
import { type Change, type Comparison, type EarnedChange, sectionsOf } from "../compare/compare.ts";
import { shareText } from "../core/labels.ts";
import { visibleLine } from "../support/visible.ts";
import { fields, record } from "./compact.ts";
import { remarksOf } from "./summary.ts";

export function renderChanges(comparison: Comparison): string {
  const sections = sectionsOf(comparison).map(({ title, changes }) =>
    [
      chalk.bold(`${title}: ${changes.length}`),
      ...changes.map((change) => `  ${visibleLine(change.title)}: ${change.was} → ${changeText(change)}`),
    ].join("\n"),
  );
  return [
    ...sections,
    ...(comparison.earned ? [comparison.earned.map((each) => visibleLine(earnedText(each))).join("\n")] : []),
    ...(comparison.notes ?? []).map((note) => chalk.yellow(visibleLine(note))),
    ...(comparison.gaps ?? []).map((gap) => chalk.yellow.bold(visibleLine(gap))),
    `${comparison.gaps || comparison.changes.some(({ kind }) => kind === "regression") ? "" : "No regression. "}Unchanged: ${comparison.unchanged}.`,
  ].join("\n\n");
}

export function renderCompactChanges({
  changes,
  unchanged,
  gaps = [],
  notes = [],
  earned = [],
}: Comparison): string {
  const records = changes.map(({ kind, title, was, now, after, caseChanged }) =>
    record(
      `${kind} ${fields({ cell: title, was, now, case: caseChanged ? "changed" : "" })}`,
      after ? [after.reason, ...remarksOf(after).map((remark) => remark.join(": "))] : [],
    ),
  );
  return [
    ...records,
    ...gaps.map((gap) => record("unguarded", [gap])),
    record(`comparison changed=${changes.length} unchanged=${unchanged}`, [
      ...earned.map(earnedText),
      ...notes,
    ]),
  ].join("\n");
}

/** What a cell has become. */
export function changeText({ now, caseChanged }: Change): string {
  return caseChanged ? `${now} (the case itself changed)` : now;
}

export function earnedText({ title, was, now, sameCases }: EarnedChange): string {
  return `${title} earned ${shareText(was)} → ${shareText(now)}${sameCases ? "" : ", but not on the same cases"}.`;
}
