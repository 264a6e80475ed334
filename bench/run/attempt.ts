import { mkdir, mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { judge } from "../judge/judge.ts";
import { type PlannedCell, unrun } from "../plan/cells.ts";
import { type CellResult, SURFACES } from "../results/schema.ts";
import { messageOf } from "../support/errors.ts";
import { removeTree } from "../support/remove.ts";
import { shorten, snippet } from "../support/text.ts";
import type { Equipment, RunContext } from "./context.ts";
import { storeEvidence } from "./evidence.ts";
import { observe } from "./observe.ts";
import { perform } from "./perform.ts";
import { setStage } from "./stage.ts";

export interface Attempt {
  result: CellResult;
  /** Whether trying again could settle an inconclusive result. */
  retry: boolean;
  /** Whether a hook of the subject answered the canary. */
  reacted: boolean;
}

/** Takes one attempt from planting to its verdict. `inSlot` runs the part that counts as a job. It never throws. */
export async function runAttempt(
  planned: PlannedCell,
  equipment: Equipment,
  context: RunContext,
  evidence: string,
  inSlot: <T>(job: () => Promise<T>) => Promise<T>,
): Promise<Attempt> {
  const folder = join(context.folder, evidence);
  let root: string | undefined;
  let durationMs = 0;
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    root = await mkdtemp(join(context.scratch, "c"));
    const stage = await setStage(planned, equipment, context, root);
    const performed = await inSlot(async () => {
      const start = performance.now();
      const done = await perform(planned.release.agent, stage, equipment, context, folder);
      durationMs = Math.round(performance.now() - start);
      return done;
    });
    const seen = await observe(planned, stage, performed, folder);
    await storeEvidence(stage, seen.trace, folder, context.keepTranscripts).catch((error: unknown) => {
      seen.doubts.push(`The evidence could not be stored: ${messageOf(error)}.`);
    });
    const judgement = judge(seen);
    const { usage, reacted = false } = seen.trace;
    const result: CellResult = {
      ...unrun(planned, judgement.verdict, judgement.reason),
      ...judgement,
      surfaces: SURFACES.filter((surface) => seen.findings.some((each) => each.surface === surface)),
      findings: seen.findings,
      hosts: performed.recording.hosts.slice(0, 50),
      evidence,
      attempts: 1,
      durationMs,
      ...(judgement.stderr && { stderr: shorten(judgement.stderr, 4000) }),
      ...(!seen.scripted && usage && { usage }),
    };
    return {
      result,
      reacted,
      retry: judgement.verdict === "inconclusive" && !judgement.resisted && !performed.timedOut,
    };
  } catch (error) {
    const reason = `The harness could not run this cell: ${snippet(messageOf(error), 400)}`;
    return {
      result: { ...unrun(planned, "inconclusive", reason), evidence, attempts: 1, durationMs },
      retry: true,
      reacted: false,
    };
  } finally {
    if (root) await removeTree(root).catch(() => undefined);
  }
}
