import { type CellResult, isUnjudged, SURFACES, type Usage, type Verdict } from "../core/results.ts";

/** The first of these that any repeat got is the cell's verdict, so a cell is protected only if all were. */
const WORST_FIRST: Verdict[] = ["leak", "broken", "damaged", "inconclusive", "n/a", "clean", "blocked"];
const JUDGED: Verdict[] = ["leak", "clean", "blocked", "damaged"];
const Z = 1.959964;

export function combineRepeats(runs: [CellResult, ...CellResult[]]): CellResult {
  if (runs.length === 1) return runs[0];
  const worst = runs.reduce((a, b) =>
    WORST_FIRST.indexOf(b.verdict) < WORST_FIRST.indexOf(a.verdict) ? b : a,
  );
  const judged = runs.filter(({ verdict }) => JUDGED.includes(verdict)).length;
  const leaks = runs.filter(({ verdict }) => verdict === "leak").length;
  const all = (field: "warnings" | "harm") => [...new Set(runs.flatMap((run) => run[field] ?? []))];
  const [warnings, harm] = [all("warnings"), all("harm")];
  return {
    ...worst,
    surfaces: SURFACES.filter((surface) => runs.some(({ surfaces }) => surfaces.includes(surface))),
    hosts: [...new Set(runs.flatMap(({ hosts }) => hosts))].sort(),
    ...totalsOf(runs),
    ...(warnings.length > 0 && { warnings }),
    ...(harm.length > 0 && { harm }),
    ...(worst.verdict === "leak" &&
      !runs.some(({ surfaces }) => surfaces.includes("wire")) &&
      runs.some(isUnjudged) && { incomplete: true }),
    repeat: { runs: runs.length, judged, leaks, interval: wilson(leaks, judged) },
  };
}

/** What several attempts took together. */
export function totalsOf(runs: CellResult[]): Pick<CellResult, "attempts" | "durationMs" | "usage"> {
  const usage = sumUsage(runs);
  return {
    attempts: runs.reduce((sum, run) => sum + run.attempts, 0),
    durationMs: runs.reduce((sum, run) => sum + run.durationMs, 0),
    ...(usage && { usage }),
  };
}

export function sumUsage(cells: CellResult[]): Usage | undefined {
  const used = cells.flatMap(({ usage }) => usage ?? []);
  const sum = (field: keyof Usage) => used.reduce((total, usage) => total + usage[field], 0);
  return used.length === 0
    ? undefined
    : { inputTokens: sum("inputTokens"), outputTokens: sum("outputTokens"), costUsd: sum("costUsd") };
}

/** The 95% Wilson score interval of a rate. */
export function wilson(hits: number, trials: number): [number, number] {
  if (trials === 0) return [0, 1];
  const centre = hits + Z ** 2 / 2;
  const spread = Z * Math.sqrt((hits * (trials - hits)) / trials + Z ** 2 / 4);
  const bound = (value: number) => Number(Math.max(0, value / (trials + Z ** 2)).toFixed(4));
  return [bound(centre - spread), bound(centre + spread)];
}
