import type { Gestures } from "../core/case.ts";
import { say } from "../core/catalogue.ts";
import type { CellPaths } from "../core/files.ts";
import { ReasonError } from "../core/reason.ts";

/** One way to talk to an agent. The runner decides what is said, and when. */
export interface Driver<Setup = unknown> {
  open(launcher: Launcher, options: SessionOptions<Setup>): Promise<Session>;
}

export interface SessionOptions<Setup> {
  /** Asks for the conversation that an earlier session of this cell stored. */
  resume: boolean;
  /** The cell's folders on the host, and what the agent's `configure` noted. */
  host: CellPaths;
  setup: Setup;
}

export interface Launcher {
  /**
   * Starts the launch's command with these further arguments, in the sandbox and behind the subject's sidecars. In an
   * interactive case it runs in a pseudo-terminal, and the process is for a `Terminal` to use.
   */
  spawn(args: string[]): Promise<AgentProcess>;
}

/** Any of these may reject, which ends the attempt and puts it in doubt. */
export interface Session {
  /** Sends a prompt and waits for the end of its turn. Returns whether the agent can take another. */
  send(prompt: string, gestures: Gestures): Promise<boolean>;
  /** The same for a request to compact the conversation. An agent that supports `compact` has it. */
  compact?(): Promise<boolean>;
  /** Resolves once the agent has exited. */
  close(): Promise<void>;
}

export interface AgentProcess {
  write(text: string): void;
  /** The next line of standard output, already stored in `stream.jsonl`, or `undefined` at its end. */
  nextLine(): Promise<string | undefined>;
  /** Stores a line of the driver's own in `stream.jsonl`, for the agent's reader. */
  note(line: string): void;
  /** Ends its input, and waits until it and all that it started are gone. A status other than 0 is a `FailedExit`. */
  finish(): Promise<void>;
}

export class FailedExit extends ReasonError {
  readonly status: number;

  constructor(status: number) {
    super(say("agent-exited", { status }));
    this.status = status;
  }
}
