import { say } from "../core/catalogue.ts";
import { worded } from "../core/codes.ts";
import {
  type CellKey,
  type CellResult,
  type CellState,
  cellKeySchema,
  cellStateSchema,
  type Reason,
  type Results,
} from "../core/results.ts";

/** Beside `results.json`: the same run with no verdict in its cells. With their own files it gives the whole again. */
export const OUTLINE_FILE = ".leak-bench-run.json";

export function outlineOf({ scores: _, cells, ...rest }: Results): Results {
  return {
    ...rest,
    cells: cells.map((cell) =>
      cell.verdict === "n/a" || cell.attempts === 0 ? cell : withoutVerdict(cell, say("result-missing")),
    ),
  };
}

const unjudgedSchema = cellKeySchema.extend(cellStateSchema.shape);

export function withoutJudgement(cell: CellResult): CellKey & CellState {
  return unjudgedSchema.parse(cell);
}

/** A cell that nothing was judged from. */
export function withoutVerdict(cell: CellResult, reason: Reason): CellResult {
  const { evidence } = cell;
  return {
    ...withoutJudgement(cell),
    verdict: "inconclusive",
    ...worded({ reason }),
    surfaces: [],
    findings: [],
    evidence,
  };
}
