import type { Protocol } from "../protocols/protocol.ts";
import type { Authority } from "../recorder/authority.ts";
import type { StartedSandbox } from "../sandbox/sandbox.ts";
import type { Budget } from "./budget.ts";
import type { LiveModel } from "./live.ts";

/** What all the cells of a run share. */
export interface RunContext {
  /** The report's folder. */
  folder: string;
  scratch: string;
  sandbox: StartedSandbox;
  authority: Authority;
  /** For each protocol that has a live model in this run. */
  live: ReadonlyMap<Protocol, LiveModel>;
  /** Aborts, with an `Error` that says why, when the run must end. */
  signal: AbortSignal;
  cellTimeoutMs: number;
  keepTranscripts: boolean;
}

export interface AttemptContext extends RunContext {
  budget: Budget;
}
