import { reapDrafts } from "../download/cache.ts";
import { exitCodeOf } from "../judge/exit-code.ts";
import { findCredential } from "../model/credential.ts";
import { DEFAULT_UPSTREAM, liveResponder, parseUpstream } from "../model/live.ts";
import { cellId, notApplicable, unrun } from "../plan/cells.ts";
import { isLive, type RunOptions, withDefaults } from "../plan/options.ts";
import { makePlan, type Plan } from "../plan/plan.ts";
import { writeReports } from "../report/write.ts";
import { type CellResult, FORMAT_VERSION, type Results, type RunInfo } from "../results/schema.ts";
import { newRunId, openReport } from "../results/store.ts";
import { startSandbox } from "../sandbox/choose.ts";
import { createScratch, reapScratch } from "../sandbox/scratch.ts";
import { messageOf } from "../support/errors.ts";
import type { RunContext } from "./context.ts";
import { describeRun } from "./describe.ts";
import { Ending } from "./ending.ts";
import { gatherSupplies, type Supplies } from "./equip.ts";
import { runCells } from "./schedule.ts";

export interface Run {
  results: Results;
  /** The absolute path of the report's folder. */
  folder: string;
  /** What the command line would exit with. */
  exitCode: number;
}

/** Runs a matrix and writes its reports. It throws a `UsageError` for bad options or a bad set-up. */
export async function run(options: RunOptions = {}): Promise<Run> {
  const startedAt = new Date().toISOString();
  const id = newRunId();
  const notify = (message: string) => options.onEvent?.({ type: "notice", message });
  using ending = new Ending(options.timeout, options.signal);
  const { signal } = ending;

  const plan = await makePlan(options, signal);
  for (const { subject, reason } of plan.skipped) notify(`Skipping ${subject}: ${reason}`);
  const live = isLive(options) ? await goLive(options, notify) : undefined;
  await using report = await openReport(id, options);

  const supplies: Supplies = { agents: new Map(), subjects: new Map() };
  const settled = new Map<string, CellResult>();
  let sandboxName: string = options.sandbox ?? "none";
  const resultsAs = (status: RunInfo["status"], why: string): Results => ({
    formatVersion: FORMAT_VERSION,
    run: describeRun({ id, sandbox: sandboxName, startedAt, status }, options, plan, supplies),
    cells: plan.cells.map((cell) => {
      const lacking = notApplicable(cell);
      return (
        settled.get(cellId(cell)) ??
        (lacking ? unrun(cell, "n/a", lacking) : unrun(cell, "inconclusive", why))
      );
    }),
  });

  let overBudget = false;
  try {
    signal.throwIfAborted();
    await Promise.all([reapScratch(), reapDrafts()]);
    await using scratch = await createScratch();
    const shared = { scratch: scratch.path, notify, signal };
    const sandboxOptions = { ...shared, runId: id, baseImage: options.baseImage };
    await using sandbox = await startSandbox(options.sandbox, foreignPart(plan, options), sandboxOptions);
    sandboxName = sandbox.name;
    ending.follow(sandbox.failed, "failed");
    const [, authority] = await Promise.all([
      gatherSupplies(plan, sandbox, { ...shared, os: sandbox.os }, supplies),
      import("../recorder/authority.ts").then(({ createAuthority }) => createAuthority()),
    ]);

    await report.begin(resultsAs("running", "The run ended before this cell did."));
    options.onEvent?.({ type: "planned", cells: plan.cells.length });
    const cellTimeoutMs = withDefaults(options).cellTimeout * 1000;
    const context: RunContext = {
      ...shared,
      folder: report.path,
      sandbox,
      authority,
      live,
      cellTimeoutMs,
      keepTranscripts: options.keepTranscripts ?? false,
    };
    const settle = async (cell: CellResult) => {
      settled.set(cell.id, cell);
      await report
        .store(cell)
        .catch((error: unknown) =>
          ending.end("failed", `A result could not be stored: ${messageOf(error)}.`),
        );
      options.onEvent?.({ type: "finished", cell });
    };
    overBudget = await runCells({ plan, options, supplies, context, earlier: report.earlier, settle });
    ending[Symbol.dispose]();
  } catch (error) {
    if (!signal.aborted) throw error;
    // Nothing was compared with the earlier run, so its cells stay as they are for the next try.
    for (const cell of report.earlier.values()) if (!settled.has(cell.id)) settled.set(cell.id, cell);
  }

  const why = `${signal.aborted ? messageOf(signal.reason) : ""} This cell had not started.`;
  const results = resultsAs(ending.cause ?? (overBudget ? "max-cost" : "complete"), why);
  if (signal.aborted) notify(messageOf(signal.reason));
  await writeReports(results, report.path);
  return { results, folder: report.path, exitCode: exitCodeOf(results) };
}

async function goLive(options: RunOptions, notify: (message: string) => void): Promise<RunContext["live"]> {
  const upstream = parseUpstream(options.upstream ?? DEFAULT_UPSTREAM);
  const credential = await findCredential();
  notify(
    `Using the ${credential.kind === "oauth" ? "OAuth token" : "API key"} from ${credential.source} for ${upstream.origin}.`,
  );
  return { respond: liveResponder(upstream, credential), kind: credential.kind };
}

/** What in the run is not ours, and so may not fall back to the host sandbox. */
function foreignPart({ cases, subjects }: Plan, options: RunOptions): string | undefined {
  if (isLive(options)) return "a live model";
  const [ownCase, ownSubject] = [cases.find(({ ours }) => !ours), subjects.find(({ ours }) => !ours)];
  return ownSubject ? `the subject "${ownSubject.name}"` : ownCase && `the case "${ownCase.name}"`;
}
