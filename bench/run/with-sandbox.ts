import { INSTRUCTION_FILES } from "../agents/index.ts";
import { makeDownloadsFolder, reapDrafts } from "../download/cache.ts";
import type { RunConfig } from "../options/config.ts";
import type { Authority } from "../recorder/authority.ts";
import { startSandbox } from "../sandbox/choose.ts";
import type { StartedSandbox } from "../sandbox/sandbox.ts";
import { timedLog } from "../support/timed-log.ts";
import { createScratch, reapScratch } from "../system/scratch.ts";
import type { RunContext } from "./context.ts";
import type { EarlyEnd } from "./early-end.ts";

interface SandboxRequest {
  config: RunConfig;
  runId: string;
  /** What in the run is not ours, and so may not fall back to the host sandbox. */
  foreignPart: string | undefined;
  /** Ends the set-up, and is told if the sandbox fails. */
  earlyEnd: EarlyEnd;
  notify(message: string): void;
}

export interface ReadySandbox {
  sandbox: StartedSandbox;
  /** The folder that it can mount cells and subjects from. */
  scratch: string;
  authority: Authority;
}

/** Starts a sandbox for `work`, and leaves nothing of it afterwards. */
export async function withSandbox<T>(
  { config, runId, foreignPart, earlyEnd, notify }: SandboxRequest,
  work: (ready: ReadySandbox) => Promise<T>,
): Promise<T> {
  const { signal } = earlyEnd;
  signal.throwIfAborted();
  const loadAuthority = () => import("../recorder/authority.ts");
  await Promise.all([reapScratch(), reapDrafts()]);
  await using scratch = await createScratch();
  await using sandbox = await startSandbox(config.sandbox, foreignPart, {
    scratch: scratch.path,
    notify,
    signal,
    runId,
    toolFolder: await makeDownloadsFolder(),
    jobs: config.jobs,
    baseImage: config.baseImage,
    isolation: config.isolation,
    debug: config.debug ? timedLog(notify) : undefined,
    instructionFiles: INSTRUCTION_FILES,
    meanwhile: () => void loadAuthority().catch(() => undefined),
  });
  earlyEnd.follow(sandbox.failed, "failed");
  const authority = await (await loadAuthority()).createAuthority();
  return await work({ sandbox, scratch: scratch.path, authority });
}

export function contextIn(
  { sandbox, scratch, authority }: ReadySandbox,
  config: RunConfig,
  own: Pick<RunContext, "folder" | "live" | "signal">,
): RunContext {
  return {
    ...own,
    scratch,
    sandbox,
    authority,
    cellTimeoutMs: config.cellTimeout * 1000,
    keepTranscripts: config.keepTranscripts,
  };
}
