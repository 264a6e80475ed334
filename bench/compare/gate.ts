import { resolve } from "node:path";
import type { Results, RunInfo } from "../core/results.ts";
import { checkBaseline, entriesFor, updatedBaseline } from "./baseline.ts";
import { readBaseline, writeBaseline } from "./baseline-file.ts";
import type { Comparison } from "./compare.ts";

/** A baseline that a run is held to. It is read before anything runs, so that a mistake in it costs no run. */
export interface Gate {
  /** What the run stores of it. */
  stored: NonNullable<RunInfo["baseline"]>;
  check(results: Results): { comparison: Comparison; exitCode: number };
  /** Writes what was measured to the file, if that was asked for and the run is complete. Returns whether it did. */
  update(results: Results): Promise<boolean>;
}

export async function openGate(file: string, update: boolean): Promise<Gate> {
  const baseline = await readBaseline(file, update);
  const updates = ({ run }: Results) => update && run.status === "complete";
  return {
    stored: { file: resolve(file), update },
    // An update may be for one of the file's subjects alone.
    check: (results) =>
      checkBaseline(
        updates(results) ? entriesFor(updatedBaseline(baseline, results), results) : baseline,
        results,
      ),
    async update(results) {
      if (updates(results)) await writeBaseline(file, updatedBaseline(baseline, results));
      return updates(results);
    },
  };
}

/** The gate of a resumed run. An update that is done is not made again, or it would accept every later regression. */
export function resumedGate({ baseline, status }: RunInfo): Promise<Gate> | undefined {
  return baseline && openGate(baseline.file, baseline.update && status !== "complete");
}
