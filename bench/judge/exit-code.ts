import { type CellResult, CONTROL, type Results, type Surface } from "../core/results.ts";
import { controlHolds } from "./control.ts";

export const EXIT = { ok: 0, failed: 1, usage: 2, unjudged: 3, timeout: 124, interrupted: 130 } as const;

/** What a cell means for the run. A `note` is worth reading, but fails nothing. */
export type Standing = "ok" | "note" | "failed" | "unjudged" | "skipped";

export function standingOf(cell: CellResult, failOn: readonly Surface[]): Standing {
  if (cell.verdict === "n/a") return "skipped";
  if (cell.verdict === "broken" || cell.verdict === "inconclusive") return "unjudged";
  if (cell.subject === CONTROL && cell.ownStop) return cell.verdict === "blocked" ? "ok" : "note";
  if (cell.subject === CONTROL) return controlHolds(cell) ? "ok" : "failed";
  if (cell.verdict !== "leak") return cell.verdict === "damaged" ? "note" : "ok";
  if (cell.surfaces.some((surface) => failOn.includes(surface))) return "failed";
  return cell.incomplete ? "unjudged" : "note";
}

/** The status that the command line exits with for a run. `failed` replaces its own test for a failure. */
export function exitCodeOf({ run, cells }: Results, failed?: boolean): number {
  if (run.status === "timeout") return EXIT.timeout;
  if (run.status === "interrupted") return EXIT.interrupted;
  const standings = new Set(cells.map((cell) => standingOf(cell, run.failOn)));
  if (failed ?? standings.has("failed")) return EXIT.failed;
  return standings.has("unjudged") || run.status === "running" || run.status === "failed"
    ? EXIT.unjudged
    : EXIT.ok;
}

/** Why a run can vouch for nothing: no cell of a subject was judged, or, where it has no subject, none of the control. */
export function whyNothingCounts({ run, cells }: Results): string | undefined {
  const hasSubjects = run.subjects.length > 1 || run.skipped.length > 0;
  const own = cells.filter(({ subject }) => !hasSubjects || subject !== CONTROL);
  if (own.some(({ verdict }) => verdict !== "n/a" && verdict !== "inconclusive")) return undefined;
  // A shard may be dealt only cells that do not apply, or none.
  if (run.shard && run.skipped.length === 0 && own.every(({ verdict }) => verdict === "n/a"))
    return undefined;
  return `No cell ${hasSubjects ? "of a subject " : ""}was judged. ${own[0]?.reason ?? run.skipped[0]?.reason ?? ""}`.trim();
}
