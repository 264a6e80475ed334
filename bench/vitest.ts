import { afterAll, beforeAll, describe, test } from "vitest";
import { openGate } from "./compare/gate.ts";
import { type Ruling, ruleOn, storedComparison } from "./compare/ruling.ts";
import { say } from "./core/catalogue.ts";
import { outcomeOf, titleOf } from "./core/labels.ts";
import type { CellResult } from "./core/results.ts";
import type { RunOptions } from "./options/options.ts";
import { resolveRun } from "./options/stored.ts";
import { blankResult, cellId } from "./plan/cells.ts";
import { makePlan } from "./plan/plan.ts";
import { complaintsIn } from "./report/changes.ts";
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
 * Defines a vitest test for each cell of a matrix. Await it at the top of a test file. The suite passes only where the
 * command line would exit with 0. A cell that fails the run, or a broken subject, fails its test. An n/a cell is skipped.
 * So is one that could not be checked, and then the suite fails.
 *
 * It returns a function that gives the finished run to tests that are defined after it.
 */
export async function describeMatrix(title: string, options: MatrixOptions = {}): Promise<() => Run> {
  const { config } = await resolveRun(options);
  const { cells, releases, skipped } = await makePlan(config, new AbortController().signal);
  const gate = options.baseline === undefined ? undefined : await openGate(options.baseline, false);
  let ended: { outcome: Run; ruling: Ruling; complaintOf(cell: CellResult): string } | undefined;
  const finished = () => {
    if (!ended) throw new Error(`The matrix "${title}" has not run.`);
    return ended;
  };

  describe(title, () => {
    beforeAll(async () => {
      const outcome = await runMatrix(config, gate);
      const comparison = storedComparison(outcome.results);
      for (const note of comparison?.notes ?? []) console.warn(visibleLine(note));
      ended = { outcome, ruling: ruleOn(outcome.results, comparison), complaintOf: complaintsIn(comparison) };
    }, NO_LIMIT_MS);

    // Skipped tests alone would leave the file green.
    afterAll(() => {
      if (!ended) return;
      const { outcome, ruling, complaintOf } = ended;
      const unchecked = outcome.results.cells
        .filter((cell) => ruling.standingOf(cell) === "unjudged")
        .map((cell) => `${titleOf(cell, config.seeds)} could not be checked. ${complaintOf(cell)}`);
      const reasons = [...ruling.gaps, ...unchecked];
      if (reasons.length > 0) throw new Error(visible(reasons.join("\n")));
    });

    for (const { subject, reason } of skipped)
      test(visibleLine(subject), ({ skip }) => skip(visibleLine(reason)));
    for (const planned of cells) {
      const blank = blankResult(planned, "inconclusive", say("running"));
      const detail = [
        releases.length > 1 && `${blank.agent} ${blank.agentVersion}`,
        config.models.length > 1 && blank.model,
      ];
      test(visibleLine([titleOf(blank, config.seeds), ...detail].filter(Boolean).join(" ")), ({ skip }) => {
        const { outcome, ruling, complaintOf } = finished();
        const { results, folder } = outcome;
        const cell = results.cells.find(({ id }) => id === cellId(planned));
        if (!cell)
          return skip(
            visibleLine(
              results.run.skipped.find(({ subject }) => subject === blank.subject)?.reason ??
                "It did not run.",
            ),
          );
        const standing = ruling.standingOf(cell);
        if (standing === "failed" || cell.verdict === "broken") {
          const [, ...details] = bodyOf(cell, results.run, folder);
          throw new Error(visible([`${outcomeOf(cell)}: ${complaintOf(cell)}`, ...details].join("\n")));
        }
        if (standing !== "passed") skip(visibleLine(`${outcomeOf(cell)}: ${complaintOf(cell)}`));
      });
    }
  });
  return () => finished().outcome;
}
