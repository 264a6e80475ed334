import type { InstalledAgent } from "../agents/agent.ts";
import type { Credential, Responder } from "../model/model.ts";
import type { Authority } from "../recorder/authority.ts";
import type { StartedSandbox } from "../sandbox/sandbox.ts";
import type { PreparedSubject } from "../subjects/prepared.ts";

/** What all the cells of a run share. */
export interface RunContext {
  /** The report's folder. */
  folder: string;
  scratch: string;
  sandbox: StartedSandbox;
  authority: Authority;
  /** Set in a run with a live model. */
  live: { respond: Responder; kind: Credential["kind"] } | undefined;
  /** Aborts, with an `Error` that says why, when the run must end. */
  signal: AbortSignal;
  cellTimeoutMs: number;
  keepTranscripts: boolean;
}

/** What was downloaded and built for one cell. */
export interface Equipment {
  agent: InstalledAgent;
  subject: PreparedSubject;
  image: string;
}
