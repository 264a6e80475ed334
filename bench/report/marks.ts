import { type Change, type Comparison, changeBetween } from "../compare/compare.ts";
import type { CellResult, Results } from "../core/results.ts";
import { matrixOf } from "../score/matrix.ts";

/** How something differs from what it is held against, in words and with a sign that needs no colour. */
export interface Mark {
  kind: Change["kind"] | "differs";
  text: string;
}

export type MarkOf = (cell: CellResult) => Mark | undefined;

const TEXTS: Record<Mark["kind"], string> = {
  regression: "▼ worse",
  fix: "▲ better",
  unmeasured: "? no verdict now",
  added: "+ newly measured",
  differs: "◆ differs",
};

/** Explains the marks between a run's columns, if it has any. */
export function markLegendOf(results: Results): string[] {
  return matrixOf(results).rows.some(({ changed }) => changed.includes(true))
    ? ["▲ better, ▼ worse, ◆ differs: compared with the same subject's column to its left"]
    : [];
}

export function markOf(kind: Mark["kind"]): Mark {
  return { kind, text: TEXTS[kind] };
}

/** Marks the cells that a comparison lists. Without one, it marks those that differ from the subject's column before. */
export function marksIn(results: Results, comparison?: Comparison): MarkOf {
  const marks = new Map<CellResult | undefined, Mark>();
  for (const { kind, was, after } of comparison?.changes ?? [])
    marks.set(after, { kind, text: kind === "added" ? TEXTS.added : `${TEXTS[kind]}, was ${was}` });
  if (comparison) return (cell) => marks.get(cell);
  for (const { cells, changed } of matrixOf(results).rows)
    for (const [at, cell] of cells.entries()) {
      if (!changed[at]) continue;
      // Versions and models follow one another. Agents only happen to stand side by side.
      const kind = cells[at - 1]?.agent === cell?.agent && changeBetween(cells[at - 1], cell);
      marks.set(cell, markOf(kind === "regression" || kind === "fix" ? kind : "differs"));
    }
  return (cell) => marks.get(cell);
}
