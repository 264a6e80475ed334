import type { Gate } from "../compare/gate.ts";
import { reasonOf } from "../core/catalogue.ts";
import { EXIT } from "../judge/exit-code.ts";
import type { RunConfig } from "../options/config.ts";
import { lookUpReleases } from "../plan/plan.ts";
import { newRunId, openReport } from "../results/store.ts";
import { EarlyEnd } from "../run/early-end.ts";
import { AttemptStore } from "../run/store/store.ts";
import { withSandbox } from "../run/with-sandbox.ts";
import { messageOf, UsageError } from "../support/errors.ts";
import { collectInputs } from "../support/inputs.ts";
import { isSamePlace } from "../support/paths.ts";
import type { WatchEvent } from "./events.ts";
import { FileWatcher } from "./file-watcher.ts";
import { givenPaths } from "./given-paths.ts";
import { type Revision, revisionReader } from "./revision.ts";
import { Rounds } from "./rounds.ts";

const EXIT_BY_CAUSE = { interrupted: EXIT.interrupted, timeout: EXIT.timeout, failed: EXIT.unjudged };

/** Runs the matrix, and again after each change to the user's files, until it is ended. Returns the exit status. */
export async function watch(
  config: RunConfig,
  gate: Gate | undefined,
  emit: (event: WatchEvent) => void,
): Promise<number> {
  const paths = await givenPaths(config);
  // Each save reads the files again, and would repeat what there is to say about them.
  const said = new Set<string>();
  const notify = (message: string) => {
    if (!said.has(message)) emit({ type: "notice", message });
    said.add(message);
  };
  using watchEnd = new EarlyEnd(config.timeout, config.signal);
  const { signal } = watchEnd;
  const runId = newRunId();
  await using report = await openReport(runId, config);
  let rounds: Rounds | undefined;
  try {
    const releases = await lookUpReleases(config, signal);
    const request = { config, runId, foreignPart: paths[0], earlyEnd: watchEnd, notify };
    await withSandbox(request, async (ready) => {
      using store = new AttemptStore({
        folder: report.path,
        runId,
        sandbox: ready.sandbox,
        isFresh: config.fresh,
      });
      rounds = new Rounds({ config, gate, ready, report, store, watchEnd, emit });
      const read = revisionReader(ready, { config, paths, releases, notify, signal });
      try {
        await followChanges({ paths, reportFolder: report.path, read, rounds, signal, notify, emit });
      } catch (error) {
        if (signal.aborted) return;
        watchEnd.end("failed", reasonOf(error));
        throw error;
      } finally {
        await rounds.close();
      }
    });
  } catch (error) {
    if (rounds || !signal.aborted) throw error;
  } finally {
    if (!rounds?.hasStarted) await report.withdraw();
  }
  if (watchEnd.cause !== "interrupted") notify(messageOf(signal.reason));
  return EXIT_BY_CAUSE[watchEnd.cause ?? "interrupted"];
}

interface Loop {
  paths: string[];
  reportFolder: string;
  read(): Promise<Revision>;
  rounds: Rounds;
  signal: AbortSignal;
  notify(message: string): void;
  emit(event: WatchEvent): void;
}

/** Reads the files after each save, and starts a round if they differ. It ends only by throwing. */
async function followChanges({
  paths,
  reportFolder,
  read,
  rounds,
  signal,
  notify,
  emit,
}: Loop): Promise<never> {
  await using files = new FileWatcher(() => rounds.hold(), notify);
  let inputs = new Set(paths);
  await files.watch(inputs);

  async function readOrExplain(): Promise<Revision | string> {
    const noted = new Set(paths);
    using _ = collectInputs(noted);
    try {
      const revision = await read();
      if ([...noted].some((path) => isSamePlace(path, reportFolder))) {
        await revision.remove();
        throw new UsageError(`${reportFolder} is a subject's own folder. Give --out another one.`);
      }
      inputs = noted;
      return revision;
    } catch (error) {
      signal.throwIfAborted();
      // The reading stopped short, and the mend may come in any file that was read before.
      inputs = new Set([...inputs, ...noted]);
      return messageOf(error);
    }
  }

  /** The key of the last revision, or the error that stood for it. */
  let last: string | undefined;
  for (;;) {
    const next = await readOrExplain();
    if (await files.watch(inputs)) files.markChange();
    const key = typeof next === "string" ? next : next.key;
    if (key !== last) await rounds.cancel();
    if (files.hasChange) rounds.hold();
    else rounds.release();

    if (typeof next === "string") {
      if (key !== last) emit({ type: "unreadable", message: next });
    } else if (key === last || signal.aborted) await next.remove();
    else {
      for (const { subject, reason } of next.plan.skipped) notify(`Skipping ${subject}: ${reason}`);
      rounds.start(next);
    }
    last = key;
    await files.nextChange(signal);
  }
}
