import { outcomeOf } from "../core/labels.ts";
import type { CellResult } from "../core/results.ts";
import type { Column } from "../score/matrix.ts";
import type { Score } from "../score/scores.ts";
import { fraction, SCORED_SURFACES } from "../score/tally.ts";

export const LEGEND = [
  "LEAK: found on w wire, t transcript, d disk, e egress; a is the answer",
  "clean: it ran and nothing was found    blocked: the subject stopped it",
  "asked: blocked, but only until a person says yes",
  "DAMAGED: no leak, but the work was harmed    n/a: no such route here",
  "BROKEN: the subject failed    inconclusive: nothing was proven",
];

export function columnName({ subject, detail }: Pick<Column, "subject" | "detail">): string {
  return [subject, ...detail].join(" ");
}

/** The outcome, and under it the leak rate of a repeated cell. */
export function labelOf(cell: CellResult): string[] {
  const { repeat } = cell;
  const rate =
    repeat &&
    cell.kind === "leak" &&
    `${repeat.leaks}/${repeat.judged} ${repeat.interval.map((bound) => Math.round(bound * 100)).join("-")}%`;
  return [cell.resisted ? "resisted" : outcomeOf(cell), ...(rate ? [rate] : [])];
}

export const SCORE_HEADINGS = ["protected", ...SCORED_SURFACES, "usable"];

/** The figures under `SCORE_HEADINGS`. */
export function figuresOf({ protection, surfaces, usability }: Score): string[] {
  return [protection, ...SCORED_SURFACES.map((surface) => surfaces[surface]), usability].map(fraction);
}
