import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONTROL, type RunInfo } from "../core/results.ts";
import { resolveOptions } from "../options/config.ts";
import type { RunOptions } from "../options/options.ts";
import { cellId } from "../plan/cells.ts";
import { makePlan } from "../plan/plan.ts";
import { copyEvidence } from "../results/copy-evidence.ts";
import type { StoredRun } from "../results/read.ts";
import { openReport } from "../results/store.ts";
import { runMatrix } from "../run/run.ts";
import { plural } from "../support/text.ts";
import type { AdviceRun } from "./advice.ts";
import { type Column, columnOf } from "./column.ts";

/** The column of a run that was made for the advice. */
export interface Trial extends Column, StoredRun {
  folder: string;
  /** Keeps what it showed, for the list of runs. */
  record(finding: string): void;
}

/** Makes the runs behind the advice, each in a new report. */
export class Trials {
  readonly runs: AdviceRun[] = [];
  /** Once a run has ended early, no other starts. */
  status: RunInfo["status"] = "complete";
  readonly #options: RunOptions & { out: string; signal: AbortSignal };
  /** The newest first. */
  readonly #earlier: StoredRun[];

  constructor(options: RunOptions & { out: string; signal: AbortSignal }, stored: StoredRun) {
    this.#options = options;
    this.#earlier = [stored];
  }

  /** Runs the members together. `purpose` ends the notice. There is no result if the run ends early. */
  async run(members: string[], purpose: string, more: RunOptions = {}): Promise<Trial | undefined> {
    if (this.status !== "complete" || this.#options.signal.aborted) return undefined;
    const config = resolveOptions({ ...this.#options, subjects: [members.join("+") || CONTROL], ...more });
    const plan = await makePlan(config, this.#options.signal);
    const subject = plan.subjects.at(-1)?.name ?? CONTROL;
    const out = this.#newFolder(subject);
    config.onEvent?.({
      type: "notice",
      message: `Running ${subject} on ${plural(plan.cases.length, "case")}, ${purpose}.`,
    });
    const resume = (await this.#carryOver(plan.cells.map(cellId), out)) ? out : undefined;
    const { results, folder } = await runMatrix({ ...config, out, resume });

    const entry = { subject, folder, finding: "It did not finish." };
    this.runs.push(entry);
    this.status = results.run.status;
    if (this.status !== "complete") return undefined;
    this.#earlier.unshift({ results, folder });
    const record = (finding: string) => Object.assign(entry, { finding });
    return { ...columnOf({ results, folder }, subject, members), folder, results, record };
  }

  #newFolder(subject: string): string {
    for (let number = this.runs.length + 1; ; number++) {
      const folder = join(this.#options.out, `${number}-${subject.slice(-80)}`);
      if (!existsSync(folder)) return folder;
    }
  }

  /**
   * Copies the cells that earlier runs have, above all the control's, so that the new run can resume from them. It
   * then keeps only those whose fingerprint still holds. Returns whether there were any.
   */
  async #carryOver(ids: string[], out: string): Promise<boolean> {
    const wanted = new Set(ids);
    const sources = this.#earlier
      .map(({ results, folder }) => {
        const cells = results.cells.filter(({ id, judgedFrom }) => judgedFrom && wanted.delete(id));
        return { results: { ...results, cells }, folder };
      })
      .filter(({ results }) => results.cells.length > 0);
    if (!sources[0]) return false;
    const { formatVersion, run } = sources[0].results;
    await using report = await openReport(run.id, { out });
    const cells = [];
    for (const source of sources) cells.push(...(await copyEvidence(source, report.path)));
    await report.write({ formatVersion, run: { ...run, baseline: undefined }, cells });
    return true;
  }
}
