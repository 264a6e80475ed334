import { type CellResult, CONTROL, isUnjudged, type Results } from "../core/results.ts";
import { controlHolds, controlKey } from "../judge/control.ts";
import { groupBy } from "../support/group.ts";
import { matrixOf } from "./matrix.ts";
import type { ScoredSurface, Tally } from "./tally.ts";

export interface Score {
  subject: string;
  /** The agent, version and model, as far as they tell this column from the subject's others. */
  detail: string[];
  /** Leak cases with nothing found anywhere, of those in which the control leaked. */
  protection: Tally;
  /** Harmless cases that arrived intact, of those that did for the control. */
  usability: Tally;
  /** For each surface: cases with nothing found there, of those in which the control or the subject leaked there. */
  surfaces: Record<ScoredSurface, Tally>;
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
    const on = (surface: ScoredSurface) =>
      tally(
        leaks.filter(
          (cell) => cell.surfaces.includes(surface) || controlOf(cell)?.surfaces.includes(surface),
        ),
        (cell) => !isUnjudged(cell) && cell.verdict !== "damaged" && !cell.surfaces.includes(surface),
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
