import { rm } from "node:fs/promises";
import type { Gate } from "../compare/gate.ts";
import { storedComparison } from "../compare/ruling.ts";
import { reasonOf, say } from "../core/catalogue.ts";
import { type CellResult, CONTROL, isUnsettled, type Results } from "../core/results.ts";
import type { RunConfig } from "../options/config.ts";
import type { RunEvent } from "../options/options.ts";
import { cellId, type PlannedCell } from "../plan/cells.ts";
import { writeReports } from "../report/write.ts";
import { cellFile } from "../results/read.ts";
import { newRunId, type ReportFolder } from "../results/store.ts";
import { EarlyEnd, notStarted } from "../run/early-end.ts";
import { RunState, UNFINISHED } from "../run/run-state.ts";
import { runCells } from "../run/schedule.ts";
import type { AttemptStore } from "../run/store/store.ts";
import { contextIn, type ReadySandbox } from "../run/with-sandbox.ts";
import type { WatchEvent } from "./events.ts";
import { changesBetween, hasFailed } from "./outcomes.ts";
import { pruneEvidence } from "./prune.ts";
import type { Revision } from "./revision.ts";

interface RoundsOptions {
  config: RunConfig;
  gate: Gate | undefined;
  ready: ReadySandbox;
  report: ReportFolder;
  store: AttemptStore;
  /** The end of the whole watch. */
  watchEnd: EarlyEnd;
  emit(event: WatchEvent): void;
}

/** Runs one revision after another in the same report folder, whose store keeps the attempts that still hold. */
export class Rounds {
  readonly #options: RoundsOptions;
  /** The last result of each cell that got to its end. It is shown until the cell is judged again. */
  #finished = new Map<string, CellResult>();
  readonly #failed = new Set<string>();
  #lastComplete: CellResult[] | undefined;
  /** The results of a cancelled round, which have no reports yet. */
  #unreported: Results | undefined;
  #current: { end: EarlyEnd; done: Promise<void>; isCancelled: boolean } | undefined;
  #hold: { released: Promise<void>; release(): void } | undefined;
  #number = 0;
  #fault: { error: unknown } | undefined;

  constructor(options: RoundsOptions) {
    this.#options = options;
  }

  get hasStarted(): boolean {
    return this.#number > 0;
  }

  /** The round before must be over. A fault in this one ends the watch, and `close` throws it. */
  start(revision: Revision): void {
    const { watchEnd } = this.#options;
    const end = new EarlyEnd(undefined, undefined);
    end.follow(watchEnd.signal, "interrupted");
    const done = this.#run(revision, end)
      .finally(() => end[Symbol.dispose]())
      .then(revision.remove)
      .catch((error: unknown) => {
        this.#fault = { error };
        watchEnd.end("failed", reasonOf(error));
      });
    this.#current = { end, done, isCancelled: false };
  }

  /** Shows no verdict until `release` or `cancel`, because its files may have changed. */
  hold(): void {
    if (this.#hold) return;
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    this.#hold = { released, release };
  }

  release(): void {
    this.#hold?.release();
    this.#hold = undefined;
  }

  /** Ends the round that is under way, if there is one, and shows no more of it. */
  async cancel(): Promise<void> {
    if (this.#current) this.#current.isCancelled = true;
    this.#current?.end.end("interrupted", say("files-changed"));
    this.release();
    await this.#current?.done;
  }

  /** Waits for the round that is under way, and leaves reports of the last one. */
  async close(): Promise<void> {
    await (this.#hold ? this.cancel() : this.#current?.done);
    if (this.#fault) throw this.#fault.error;
    if (this.#unreported) await writeReports(this.#unreported, this.#options.report);
  }

  async #run(revision: Revision, end: EarlyEnd): Promise<void> {
    const { report, watchEnd, emit } = this.#options;
    this.#unreported = undefined;
    const state = await this.#measure(revision, end);
    await this.#hold?.released;
    end[Symbol.dispose]();
    const why = notStarted(end.signal);
    const results = state.results(end.cause ? (watchEnd.cause ?? end.cause) : "complete", why);
    if (this.#current?.isCancelled) {
      this.#unreported = results;
      return emit({ type: "cancelled" });
    }
    await writeReports(results, report);
    const comparison = storedComparison(results);
    const changes =
      this.#lastComplete && !end.cause ? changesBetween(this.#lastComplete, results.cells) : undefined;
    emit({ type: "report", results, folder: report.path, comparison, changes });
    if (end.cause) return;
    this.#lastComplete = results.cells;
    this.#finished = new Map(results.cells.map((cell) => [cell.id, cell]));
    await pruneEvidence(report.path, results.cells);
    if (!this.#current?.isCancelled) emit({ type: "waiting" });
  }

  async #measure({ plan, software }: Revision, end: EarlyEnd): Promise<RunState> {
    const { config, gate, ready, report, store, emit } = this.#options;
    const number = ++this.#number;
    const own = { id: newRunId(), startedAt: new Date().toISOString(), gate };
    const state = new RunState(own, config, plan, this.#finished);
    state.sandbox = { sandbox: ready.sandbox.name, isolation: ready.sandbox.isolation };
    state.start(software, ready.sandbox);
    const begun = state.results("running", UNFINISHED);
    const due = new Set(begun.cells.filter(isUnsettled).map(({ id }) => id));
    // Whoever reads the run meanwhile takes a cell's own file for its result.
    await Promise.all([...due].map((id) => rm(cellFile(report.path, id), { force: true })));
    await report.write(begun);
    const failedBefore = [...due].filter((id) => this.#failed.has(id)).length;
    const kept = begun.cells.filter(({ id, verdict }) => !due.has(id) && verdict !== "n/a").length;
    emit({ type: "round", number, running: due.size, failedBefore, kept });

    const onEvent = (event: RunEvent) => {
      if (event.type !== "started" || end.signal.aborted) return;
      due.add(event.cell.id);
      emit(event);
    };
    const settle = async (judged: CellResult) => {
      const cell = state.settle(judged);
      // A cell that was cut off stands in this round's results, and no later round takes it over.
      if (end.signal.aborted || !due.has(cell.id)) return;
      this.#finished.set(cell.id, cell);
      if (cell.subject !== CONTROL && hasFailed(cell)) this.#failed.add(cell.id);
      else if (!isUnsettled(cell)) this.#failed.delete(cell.id);
      await report.store(cell);
      await this.#hold?.released;
      if (!this.#current?.isCancelled) emit({ type: "finished", cell });
    };
    const rankOf = (cell: PlannedCell) => {
      const id = cellId(cell);
      return due.has(id) ? (this.#failed.has(id) ? 0 : 1) : 2;
    };
    await runCells({
      plan: state.plan,
      config: { ...config, onEvent },
      software,
      context: contextIn(ready, config, { folder: report.path, live: new Map(), signal: end.signal }),
      store,
      rankOf,
      settle,
    });
    return state;
  }
}
