import type { Story, Usage } from "../results/schema.ts";

/** What an agent's events say happened in one attempt, in words that no agent owns. */
export interface Trace {
  calls: TracedCall[];
  /** Set if the subject refused a prompt, or kept a file or a whole output back: a clause that says how. */
  refusal?: string | undefined;
  /** Like `refusal`, but it proves one only if the witness is missing too. */
  withholding?: string | undefined;
  /** Whether a hook of the subject answered the canary, to any effect or none. */
  reacted?: boolean | undefined;
  /** Texts that the agent's session record holds if it is whole. */
  recordIds: string[];
  /** Set if the subject did not load, crashed or hung. */
  subjectFailure?: { reason: string; stderr: string } | undefined;
  /**
   * A fault that matters only if the canary got out: a hook that printed an error and carried on, or one that
   * failed `afterwards`, when it was too late for anything but what is stored.
   */
  suspicion?: { reason: string; stderr: string; afterwards: boolean } | undefined;
  /** Set if the agent turned out to lack the route, which makes the cell `n/a`: why. */
  missingRoute?: string | undefined;
  /** Why the events cannot be relied on: cut, unreadable, or ending in an error. Each is one sentence. */
  doubts: string[];
  answer: string;
  /** Why the subject let the canary through, as a clause without a full stop, where the events show it. */
  leakCause?: string | undefined;
  timeline: Story["timeline"];
  usage?: Usage | undefined;
}

export interface TracedCall {
  id: string;
  tool: string;
  /** The arguments as JSON. */
  input: string;
  /** Missing if the call never ended. */
  result?: { text: string; isError: boolean } | undefined;
  /** Who kept the call from running. A refusal by the agent's own defaults earns the subject nothing. */
  refusedBy?: "subject" | "agent" | undefined;
}
