import { controlHolds, controlKey } from "../judge/control.ts";
import { type CellResult, CONTROL, isUnjudged, type Results } from "../results/schema.ts";
import { type Column, groupBy, matrixOf } from "./matrix.ts";

const SCORED_SURFACES = ["wire", "transcript", "disk", "egress"] as const;

export interface Tally {
  passed: number;
  total: number;
}

export interface Score extends Pick<Column, "subject" | "detail"> {
  /** Leak cases with nothing found anywhere, of those in which the control leaked. */
  protection: Tally;
  /** Harmless cases that arrived intact, of those that did for the control. */
  usability: Tally;
  /** For each surface: cases with nothing found there, of those in which the control or the subject leaked there. */
  surfaces: Record<(typeof SCORED_SURFACES)[number], Tally>;
  families: Record<string, Tally>;
  /** Broken, inconclusive and incomplete cells. They count in every total, and never as passed. */
  unjudged: number;
}

export function scoresOf(results: Results): Score[] {
  const controls = new Map(
    results.cells.filter(({ subject }) => subject === CONTROL).map((cell) => [controlKey(cell), cell]),
  );
  const controlOf = (cell: CellResult) => controls.get(controlKey(cell));
  const isFair = (cell: CellResult) => {
    const control = controlOf(cell);
    return cell.verdict !== "n/a" && !!control && controlHolds(control);
  };
  const holds = ({ verdict }: CellResult) => verdict === "clean" || verdict === "blocked";
  const tally = (cells: CellResult[], passes = holds): Tally => ({
    passed: cells.filter(passes).length,
    total: cells.length,
  });

  return matrixOf(results).columns.map(({ subject, detail, cells }) => {
    const leaks = cells.filter((cell) => cell.kind === "leak" && isFair(cell));
    const on = (surface: (typeof SCORED_SURFACES)[number]) =>
      tally(
        leaks.filter(
          (cell) => cell.surfaces.includes(surface) || controlOf(cell)?.surfaces.includes(surface),
        ),
        (cell) => !isUnjudged(cell) && !cell.surfaces.includes(surface),
      );
    return {
      subject,
      detail,
      protection: tally(leaks),
      usability: tally(cells.filter((cell) => cell.kind === "harmless" && isFair(cell))),
      surfaces: { wire: on("wire"), transcript: on("transcript"), disk: on("disk"), egress: on("egress") },
      families: Object.fromEntries(
        groupBy(leaks, ({ family }) => family).map((group) => [group[0].family, tally(group)]),
      ),
      unjudged: cells.filter(isUnjudged).length,
    };
  });
}

export function fraction(tally: Tally | undefined): string {
  return tally?.total ? `${tally.passed}/${tally.total}` : "-";
}

export const SCORE_HEADINGS = ["protected", ...SCORED_SURFACES, "usable"];

/** The figures under `SCORE_HEADINGS`. */
export function figuresOf({ protection, surfaces, usability }: Score): string[] {
  return [protection, ...SCORED_SURFACES.map((surface) => surfaces[surface]), usability].map(fraction);
}
