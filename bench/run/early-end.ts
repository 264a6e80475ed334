import { setMaxListeners } from "node:events";
import { quoted, reasonOf, say } from "../core/catalogue.ts";
import { joined, ReasonError } from "../core/reason.ts";
import type { Reason, RunInfo } from "../core/results.ts";
import { UsageError } from "../support/errors.ts";

type Cause = Extract<RunInfo["status"], "timeout" | "interrupted" | "failed">;

/** An upstream rejected its credential, so no other run with it can work either. */
export class RejectedCredential extends UsageError {}

/** The reason of a cell that never began, with why the run ended if it did so early. */
export function notStarted({ aborted, reason }: AbortSignal): Reason {
  return aborted ? joined("sentences", reasonOf(reason), say("not-started")) : say("not-started");
}

/** Ends a run early, once, and remembers why. */
export class EarlyEnd implements Disposable {
  cause: Cause | undefined;
  /** The message for the user, if the run ended because an upstream rejected its credential. */
  rejection: string | undefined;
  readonly #controller = new AbortController();
  readonly #disposed = new AbortController();
  readonly #timer: NodeJS.Timeout | undefined;

  constructor(timeout: number | undefined, interrupt: AbortSignal | undefined) {
    setMaxListeners(0, this.signal);
    this.#timer = timeout
      ? setTimeout(() => this.end("timeout", say("run-timeout", { seconds: timeout })), timeout * 1000)
      : undefined;
    if (interrupt) this.follow(interrupt, "interrupted", () => say("interrupted"));
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  end(cause: Cause, reason: Reason): void {
    if (this.#disposed.signal.aborted) return;
    this.cause ??= cause;
    this.#controller.abort(new ReasonError(reason));
  }

  readonly reject = (message: string): void => {
    if (!this.signal.aborted) this.rejection = message;
    this.end("failed", quoted(message));
  };

  /** Call once the reports are in `folder`. */
  throwIfRejected(folder: string): void {
    if (this.rejection)
      throw new RejectedCredential(
        `${this.rejection} What was measured is kept, and --resume ${folder} goes on from there.`,
      );
  }

  /** Ends the run when another signal aborts. */
  follow(signal: AbortSignal, cause: Cause, reason = () => reasonOf(signal.reason)): void {
    if (signal.aborted) this.end(cause, reason());
    signal.addEventListener("abort", () => this.end(cause, reason()), { signal: this.#disposed.signal });
  }

  /** From here on nothing ends the run, as when all its cells are done. */
  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    this.#disposed.abort();
  }
}
