import { INSTRUCTION_FILES } from "../agents/index.ts";
import { type CellResult, FORMAT_VERSION, type Results, type RunInfo } from "../core/results.ts";
import { reapDrafts } from "../download/cache.ts";
import { exitCodeOf } from "../judge/exit-code.ts";
import { type RunConfig, resolveOptions } from "../options/config.ts";
import type { RunOptions } from "../options/options.ts";
import { blankResult, cellId, notApplicable } from "../plan/cells.ts";
import { makePlan, type Plan, withoutSubjects } from "../plan/plan.ts";
import { type Compare, writeReports } from "../report/write.ts";
import { newRunId, openReport } from "../results/store.ts";
import { startSandbox } from "../sandbox/choose.ts";
import { messageOf } from "../support/errors.ts";
import { createScratch, reapScratch } from "../system/scratch.ts";
import type { RunContext } from "./context.ts";
import { describeRun } from "./describe.ts";
import { EarlyEnd } from "./early-end.ts";
import { connectLive } from "./live.ts";
import { runCells } from "./schedule.ts";
import { installSoftware, NO_SOFTWARE } from "./software.ts";

export interface Run {
  results: Results;
  /** The absolute path of the report's folder. */
  folder: string;
  /** What the command line would exit with. */
  exitCode: number;
}

/** Runs a matrix and writes its reports. It throws a `UsageError` for bad options or a bad set-up. */
export async function run(options: RunOptions = {}): Promise<Run> {
  return runMatrix(resolveOptions(options));
}

export async function runMatrix(config: RunConfig, compare?: Compare): Promise<Run> {
  const startedAt = new Date().toISOString();
  const id = newRunId();
  const notify = (message: string) => config.onEvent?.({ type: "notice", message });
  using earlyEnd = new EarlyEnd(config.timeout, config.signal);
  const { signal } = earlyEnd;

  const planned = await makePlan(config, signal);
  for (const { subject, reason } of planned.skipped) notify(`Skipping ${subject}: ${reason}`);
  const live = await connectLive(config.upstreams, notify);
  await using report = await openReport(id, config);

  let [plan, software] = [planned, NO_SOFTWARE];
  const settled = new Map<string, CellResult>();
  let sandboxName: string = config.sandbox ?? "none";
  const resultsAs = (status: RunInfo["status"], why: string): Results => ({
    formatVersion: FORMAT_VERSION,
    run: describeRun({ id, sandbox: sandboxName, startedAt, status }, config, plan, software),
    cells: plan.cells.map((cell) => {
      const lacking = notApplicable(cell);
      return (
        settled.get(cellId(cell)) ??
        (lacking ? blankResult(cell, "n/a", lacking) : blankResult(cell, "inconclusive", why))
      );
    }),
  });

  let overBudget = false;
  try {
    signal.throwIfAborted();
    await Promise.all([reapScratch(), reapDrafts()]);
    await using scratch = await createScratch();
    const shared = { scratch: scratch.path, notify, signal };
    const sandboxOptions = {
      ...shared,
      runId: id,
      baseImage: config.baseImage,
      instructionFiles: INSTRUCTION_FILES,
    };
    await using sandbox = await startSandbox(config.sandbox, foreignPart(plan, config), sandboxOptions);
    sandboxName = sandbox.name;
    earlyEnd.follow(sandbox.failed, "failed");
    const [installed, authority] = await Promise.all([
      installSoftware(plan, sandbox, { ...shared, os: sandbox.os }),
      import("../recorder/authority.ts").then(({ createAuthority }) => createAuthority()),
    ]);
    [plan, software] = [withoutSubjects(planned, installed.skipped), installed];

    await report.begin(resultsAs("running", "The run ended before this cell did."));
    config.onEvent?.({ type: "planned", cells: plan.cells.length });
    const context: RunContext = {
      ...shared,
      folder: report.path,
      sandbox,
      authority,
      live,
      cellTimeoutMs: config.cellTimeout * 1000,
      keepTranscripts: config.keepTranscripts,
    };
    const settle = async (cell: CellResult) => {
      settled.set(cell.id, cell);
      await report
        .store(cell)
        .catch((error: unknown) =>
          earlyEnd.end("failed", `A result could not be stored: ${messageOf(error)}.`),
        );
      config.onEvent?.({ type: "finished", cell });
    };
    overBudget = await runCells({ plan, config, software, context, earlier: report.earlier, settle });
    earlyEnd[Symbol.dispose]();
  } catch (error) {
    if (!signal.aborted) throw error;
    // Nothing was compared with the earlier run, so its cells stay as they are for the next try.
    for (const cell of report.earlier.values()) if (!settled.has(cell.id)) settled.set(cell.id, cell);
  }

  const why = `${signal.aborted ? messageOf(signal.reason) : ""} This cell had not started.`;
  const results = resultsAs(earlyEnd.cause ?? (overBudget ? "max-cost" : "complete"), why);
  if (signal.aborted) notify(messageOf(signal.reason));
  await writeReports(results, report.path, compare);
  return { results, folder: report.path, exitCode: exitCodeOf(results) };
}

/** What in the run is not ours, and so may not fall back to the host sandbox. */
function foreignPart({ cases, subjects }: Plan, { upstreams }: RunConfig): string | undefined {
  if (upstreams.size > 0) return "a live model";
  const [ownCase, ownSubject] = [cases.find(({ ours }) => !ours), subjects.find(({ ours }) => !ours)];
  return ownSubject ? `the subject "${ownSubject.name}"` : ownCase && `the case "${ownCase.name}"`;
}
