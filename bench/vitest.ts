import { afterAll, beforeAll, describe, test } from "vitest";
import { openGate } from "./compare/gate.ts";
import { outcomeOf, titleOf } from "./core/labels.ts";
import type { CellResult } from "./core/results.ts";
import { standingOf, whyNothingCounts } from "./judge/exit-code.ts";
import { resolveOptions } from "./options/config.ts";
import type { RunOptions } from "./options/options.ts";
import { blankResult, cellId } from "./plan/cells.ts";
import { makePlan } from "./plan/plan.ts";
import { bodyOf } from "./report/compact.ts";
import { type Run, runMatrix } from "./run/run.ts";
import { visible, visibleLine } from "./support/visible.ts";

/** The options of `describeMatrix`. */
export interface MatrixOptions extends RunOptions {
  /** A baseline file. A gap that it lists passes. */
  baseline?: string | undefined;
}

/** The run has its own limits, so vitest's must not cut it short. */
const NO_LIMIT_MS = 2 ** 31 - 1;

/**
 * Defines a vitest test for each cell of a matrix. Await it at the top of a test file. A leak, damage or a broken
 * subject fails its test. An inconclusive or n/a cell is skipped with its reason, and never passes.
 * The suite fails if nothing was judged, or if a subject of its baseline was not measured, or only with another seed.
 *
 * It returns a function that gives the finished run to tests that are defined after it.
 */
export async function describeMatrix(title: string, options: MatrixOptions = {}): Promise<() => Run> {
  const config = resolveOptions(options);
  const { cells, releases, skipped } = await makePlan(config, new AbortController().signal);
  const gate = options.baseline === undefined ? undefined : await openGate(options.baseline, false);
  let outcome: Run | undefined;
  let gaps: string[] = [];
  let uncompared: string[] = [];
  let regressions = new Set<CellResult | undefined>();
  const finished = () => {
    if (!outcome) throw new Error(`The matrix "${title}" has not run.`);
    return outcome;
  };
  const fails = (cell: CellResult) =>
    cell.verdict === "broken" ||
    (gate
      ? regressions.has(cell)
      : cell.verdict === "damaged" || standingOf(cell, finished().results.run.failOn) === "failed");

  describe(title, () => {
    beforeAll(async () => {
      outcome = await runMatrix(config, gate);
      const comparison = gate?.check(outcome.results).comparison;
      gaps = comparison?.gaps ?? [whyNothingCounts(outcome.results) ?? []].flat();
      uncompared = comparison?.uncompared ?? [];
      for (const note of comparison?.notes ?? []) console.warn(visibleLine(note));
      const changes = comparison?.changes ?? [];
      regressions = new Set(changes.filter(({ kind }) => kind === "regression").map(({ after }) => after));
    }, NO_LIMIT_MS);

    // Skipped tests alone would leave the file green.
    afterAll(() => {
      if (gaps.length > 0) throw new Error(visible(gaps.join("\n")));
    });

    for (const { subject, reason } of skipped)
      test(visibleLine(subject), ({ skip }) => skip(visibleLine(reason)));
    for (const planned of cells) {
      const blank = blankResult(planned, "n/a", "");
      const detail = [
        releases.length > 1 && `${blank.agent} ${blank.agentVersion}`,
        config.models.length > 1 && blank.model,
      ];
      test(visibleLine([titleOf(blank, config.seeds), ...detail].filter(Boolean).join(" ")), ({ skip }) => {
        const { results, folder } = finished();
        const cell = results.cells.find(({ id }) => id === cellId(planned));
        if (!cell)
          return skip(
            visibleLine(
              results.run.skipped.find(({ subject }) => subject === blank.subject)?.reason ??
                "It did not run.",
            ),
          );
        if (cell.verdict === "inconclusive" || cell.verdict === "n/a")
          return skip(visibleLine(`${cell.verdict}: ${cell.reason}`));
        if (uncompared.includes(cell.id))
          return skip(`The baseline does not have it with seed ${cell.seed}.`);
        if (fails(cell))
          throw new Error(visible(`${outcomeOf(cell)}: ${bodyOf(cell, results.run, folder).join("\n")}`));
        if (cell.incomplete) skip(visibleLine(cell.reason));
      });
    }
  });
  return finished;
}
