/** One way to talk to an agent. The runner decides what is said, and when. */
export interface Driver {
  /** `resume` asks for the conversation that an earlier session of this cell stored. */
  open(launcher: Launcher, options: { resume: boolean }): Promise<Session>;
}

export interface Launcher {
  /** Starts the launch's command with these further arguments, in the sandbox and behind the subject's sidecars. */
  spawn(args: string[]): Promise<AgentProcess>;
}

/** Any of these may reject, which ends the attempt and puts it in doubt. */
export interface Session {
  /** Sends a prompt and waits for the end of its turn. Returns whether the agent can take another. */
  send(prompt: string): Promise<boolean>;
  /** The same for a request to compact the conversation. An agent that supports `compact` has it. */
  compact?(): Promise<boolean>;
  /** Resolves once the agent has exited. */
  close(): Promise<void>;
}

export interface AgentProcess {
  write(text: string): void;
  /** The next line of standard output, already stored in `stream.jsonl`, or `undefined` at its end. */
  nextLine(): Promise<string | undefined>;
  /** Ends its input, and waits until it and all that it started are gone. A status other than 0 is a `FailedExit`. */
  finish(): Promise<void>;
}

export class FailedExit extends Error {
  readonly status: number;

  constructor(status: number) {
    super(`The agent exited with status ${status}.`);
    this.status = status;
  }
}
