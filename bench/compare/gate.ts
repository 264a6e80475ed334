import { realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { Results, RunInfo } from "../core/results.ts";
import { exclusively } from "../system/exclusively.ts";
import { entriesFor, updatedBaseline } from "./baseline.ts";
import { readBaseline, writeBaseline } from "./baseline-file.ts";

/** A baseline that a run is held to. It is read before anything runs, so that a mistake in it costs no run. */
export interface Gate {
  /** The results with the baseline in them, so that they are ruled on in the same way wherever they are read. */
  hold(results: Results): Results;
  /** Writes what was measured to the file, if that was asked for and the run is complete. Returns whether it did. */
  update(results: Results): Promise<boolean>;
}

export async function openGate(file: string, update: boolean): Promise<Gate> {
  const baseline = await readBaseline(file, update);
  const updates = ({ run }: Results) => update && run.status === "complete";
  return {
    hold: (results) => ({
      ...results,
      run: { ...results.run, baseline: { file: resolve(file), update } },
      // An update may be for one of the file's subjects alone.
      accepted: Object.fromEntries(
        updates(results) ? entriesFor(updatedBaseline(baseline, results), results) : baseline,
      ),
    }),
    async update(results) {
      if (!updates(results)) return false;
      const path = await withoutLinks(resolve(file));
      // Another run may have updated the file since this one began.
      await exclusively(`baseline ${path}`, async () =>
        writeBaseline(path, updatedBaseline(await readBaseline(path, true), results)),
      );
      return true;
    },
  };
}

/** The one name of a file that may not exist yet. */
function withoutLinks(path: string): Promise<string> {
  return realpath(path).catch(async () => join(await withoutLinks(dirname(path)), basename(path)));
}

/** The gate of a resumed run. An update that is done is not made again, or it would accept every later regression. */
export function resumedGate({ baseline, status }: RunInfo): Promise<Gate> | undefined {
  return baseline && openGate(baseline.file, baseline.update && status !== "complete");
}
