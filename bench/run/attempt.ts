import { mkdir, mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import type { ObservedAttempt } from "../judge/cell.ts";
import { blankResult, type PlannedCell } from "../plan/cells.ts";
import { writeObservation } from "../results/observations.ts";
import type { FolderChanges } from "../scan/snapshot.ts";
import type { WorkingCopy } from "../subjects/working-copies.ts";
import { messageOf } from "../support/errors.ts";
import { removeTree } from "../support/remove.ts";
import { snippet } from "../support/text.ts";
import type { RunContext } from "./context.ts";
import { storeEvidence } from "./evidence.ts";
import { execute } from "./execute.ts";
import { observe } from "./observe.ts";
import { plantCell } from "./plant-cell.ts";
import type { CellSoftware } from "./software.ts";

export interface Attempt extends ObservedAttempt {
  /** Whether its time ran out, which trying again would not change. */
  timedOut?: boolean;
  /** Whether the model was seen to answer, in a turn that ended by itself. Such a turn has a cost. */
  modelAnswered?: boolean;
}

/** Takes one attempt from planting to its observation. `inSlot` runs the part that counts as a job. It never throws. */
export async function runAttempt(
  planned: PlannedCell,
  software: CellSoftware,
  context: RunContext,
  evidence: string,
  inSlot: <T>(job: () => Promise<T>) => Promise<T>,
): Promise<Attempt> {
  const folder = join(context.folder, evidence);
  let root: string | undefined;
  let subjectFiles: WorkingCopy | undefined;
  let changes: FolderChanges | undefined;
  let durationMs = 0;
  const blank = () => ({ ...blankResult(planned, "inconclusive", ""), attempts: 1, durationMs });
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    root = await mkdtemp(join(context.scratch, "c"));
    subjectFiles = await software.subject.lendFiles();
    const planted = await plantCell(planned, software, context, root, subjectFiles);
    const ran = await inSlot(async () => {
      const start = performance.now();
      const done = await execute(planted, context, folder);
      durationMs = Math.round(performance.now() - start);
      return done;
    });
    const { observation, trace, subjectChanges } = await observe(planned, planted, ran, folder);
    changes = subjectChanges;
    const doubt = (error: unknown) =>
      observation.doubts.push(`The evidence could not be stored: ${messageOf(error)}.`);
    await storeEvidence(
      { planted, trace, observation, view: ran.view },
      folder,
      context.keepTranscripts,
    ).catch(doubt);
    await writeObservation(folder, observation).catch(doubt);

    const usage = planted.live && trace.usage;
    const modelAnswered =
      !ran.stopped &&
      !ran.failure &&
      trace.doubts.length === 0 &&
      !trace.refusal &&
      ran.recording.requests.some(({ surface, bodyStart, end }) => surface === "wire" && end > bodyStart);
    return {
      blank: { ...blank(), hosts: ran.recording.hosts.slice(0, 50), ...(usage && { usage }) },
      source: { evidence },
      seen: observation,
      modelAnswered,
      timedOut: ran.timedOut,
    };
  } catch (error) {
    const failure = `The harness could not run this cell: ${snippet(messageOf(error), 400)}`;
    return { blank: blank(), source: { evidence, failure } };
  } finally {
    await Promise.allSettled([root && removeTree(root), subjectFiles?.giveBack(changes)]);
  }
}
