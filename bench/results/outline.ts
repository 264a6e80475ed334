import type { CellResult, Results } from "../core/results.ts";

/** Beside `results.json`: the same run with no verdict in its cells. With their own files it gives the whole again. */
export const OUTLINE_FILE = ".leak-bench-run.json";

const LOST = "Its result is lost. --resume runs it again.";

export function outlineOf({ scores: _, cells, ...rest }: Results): Results {
  return {
    ...rest,
    cells: cells.map((cell) =>
      cell.verdict === "n/a" || cell.attempts === 0 ? cell : { ...withoutVerdict(cell), reason: LOST },
    ),
  };
}

export function withoutVerdict({
  stderr,
  incomplete,
  resisted,
  repeat,
  twin,
  warnings,
  harm,
  asked,
  ownStop,
  addedMs,
  judgedFrom,
  ...cell
}: CellResult): CellResult {
  return { ...cell, verdict: "inconclusive", reason: "", surfaces: [], findings: [] };
}
