import { readdirSync, statSync } from "node:fs";
import { mkdir, mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { say } from "../core/catalogue.ts";
import { failedFor } from "../core/codes.ts";
import type { Observation } from "../core/observation.ts";
import { SCRIPTED, type Usage } from "../core/results.ts";
import type { PlannedCell } from "../plan/cells.ts";
import { writeObservation } from "../results/observations.ts";
import type { FolderChanges } from "../scan/snapshot.ts";
import type { WorkingCopy } from "../subjects/working-copies.ts";
import { messageOf } from "../support/errors.ts";
import { MB } from "../support/limits.ts";
import { removeTree } from "../support/remove.ts";
import { snippet } from "../support/text.ts";
import type { AttemptContext } from "./context.ts";
import { DISK_FULL } from "./disk-watch.ts";
import { storeEvidence } from "./evidence.ts";
import { execute } from "./execute.ts";
import { observe } from "./observe.ts";
import { type PlantedCell, plantCell } from "./plant-cell.ts";
import type { CellSoftware } from "./software.ts";
import type { NewAttempt } from "./store/store.ts";

/** Takes one attempt from planting to its observation. `inSlot` runs the part that counts as a job. It never throws. */
export async function runAttempt(
  planned: PlannedCell,
  software: CellSoftware,
  context: AttemptContext,
  evidence: string,
  inSlot: <T>(job: () => Promise<T>) => Promise<T>,
): Promise<NewAttempt> {
  const folder = join(context.folder, evidence);
  let root: string | undefined;
  let subjectFiles: WorkingCopy | undefined;
  let changes: FolderChanges | undefined;
  let durationMs = 0;
  let usage: Usage | undefined;
  const state = () => ({
    hosts: [],
    attempts: 1,
    durationMs,
    ...(usage && { usage }),
  });
  async function plant(): Promise<PlantedCell> {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    root = await mkdtemp(join(context.scratch, "c"));
    subjectFiles = await software.subject.lendFiles();
    return plantCell(planned, software, context, root, subjectFiles);
  }
  try {
    // It queues while it is planted, so that attempts start in the order in which they were asked for.
    const planting = plant();
    planting.catch(() => undefined);
    const ran = await inSlot(async () => {
      const [ready, start] = [await planting, performance.now()];
      const done = await execute(ready, context, folder);
      durationMs = Math.round(performance.now() - start);
      return done;
    });
    const planted = await planting;
    usage = await ran.upstream?.usage();
    const { observation, trace, subjectChanges } = await observe(planned, planted, ran, folder);
    changes = subjectChanges;
    const doubt = (error: unknown) =>
      observation.doubts.push(say("evidence-not-stored", { error: messageOf(error) }));
    await storeEvidence(
      { planted, trace, observation, view: ran.view },
      folder,
      context.keepTranscripts,
    ).catch(doubt);
    await writeObservation(folder, observation).catch(doubt);

    return {
      state: { ...state(), hosts: ran.recording.hosts.slice(0, 50) },
      source: { evidence },
      seen: observation,
      // To run a live model again could turn a leak that was seen into none.
      ...(context.signal.aborted && ran.stopped && planned.model === SCRIPTED && { isCut: true }),
      routine: [
        ...(isOnlyTelemetry(ran.recording.hosts, observation, planned) ? ["egress.txt"] : []),
        ...readdirSync(folder).filter((name) => statSync(join(folder, name)).size > MB),
      ],
      isFinal: Boolean(
        ran.timedOut || (ran.unfit && ran.unfit !== DISK_FULL) || trace.leftOut || trace.replaced,
      ),
    };
  } catch (error) {
    const failure = failedFor(say("harness-failed", { error: snippet(messageOf(error), 400) }));
    return { state: state(), source: { evidence, ...failure }, routine: [] };
  } finally {
    await Promise.allSettled([root && removeTree(root), subjectFiles?.giveBack(changes)]);
  }
}

/** Whether all that went to other hosts was the agent's talk with its own services, with nothing found in it. */
function isOnlyTelemetry(
  hosts: string[],
  { findings, contacts }: Observation,
  { release }: PlannedCell,
): boolean {
  return (
    hosts.every((host) => release.agent.ownHosts?.test(host)) &&
    !contacts?.length &&
    !findings.some(({ surface }) => surface === "egress")
  );
}
