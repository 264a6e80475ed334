import chalk from "chalk";
import { type Comparison, sectionsOf } from "../compare/compare.ts";
import { visibleLine } from "../support/visible.ts";
import { fields, record } from "./compact.ts";

export function renderChanges(comparison: Comparison): string {
  const sections = sectionsOf(comparison).map(({ title, changes }) =>
    [
      chalk.bold(`${title}: ${changes.length}`),
      ...changes.map(({ title: cell, was, now }) => `  ${visibleLine(cell)}: ${was} → ${now}`),
    ].join("\n"),
  );
  return [
    ...sections,
    ...(comparison.gaps ?? []).map((gap) => chalk.yellow.bold(visibleLine(gap))),
    `${comparison.gaps || comparison.changes.some(({ kind }) => kind === "regression") ? "" : "No regression. "}Unchanged: ${comparison.unchanged}.`,
  ].join("\n\n");
}

export function renderCompactChanges({ changes, unchanged, gaps = [] }: Comparison): string {
  const records = changes.map(({ kind, title, was, now, after }) =>
    record(`${kind} ${fields({ cell: title, was, now })}`, after ? [after.reason] : []),
  );
  return [
    ...records,
    ...gaps.map((gap) => record("unguarded", [gap])),
    `comparison changed=${changes.length} unchanged=${unchanged}`,
  ].join("\n");
}
