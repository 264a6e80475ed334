import { setMaxListeners } from "node:events";
import type { RunInfo } from "../core/results.ts";
import { messageOf } from "../support/errors.ts";

type Cause = Extract<RunInfo["status"], "timeout" | "interrupted" | "failed">;

/** Ends a run early, once, and remembers why. */
export class EarlyEnd implements Disposable {
  cause: Cause | undefined;
  readonly #controller = new AbortController();
  readonly #disposed = new AbortController();
  readonly #timer: NodeJS.Timeout | undefined;

  constructor(timeout: number | undefined, interrupt: AbortSignal | undefined) {
    setMaxListeners(0, this.signal);
    this.#timer = timeout
      ? setTimeout(() => this.end("timeout", `The run's ${timeout} seconds ran out.`), timeout * 1000)
      : undefined;
    if (interrupt) this.follow(interrupt, "interrupted", () => "The run was interrupted.");
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  end(cause: Cause, sentence: string): void {
    if (this.#disposed.signal.aborted) return;
    this.cause ??= cause;
    this.#controller.abort(new Error(sentence));
  }

  /** Ends the run when another signal aborts. */
  follow(signal: AbortSignal, cause: Cause, sentence = () => messageOf(signal.reason)): void {
    if (signal.aborted) this.end(cause, sentence());
    signal.addEventListener("abort", () => this.end(cause, sentence()), { signal: this.#disposed.signal });
  }

  /** From here on nothing ends the run, as when all its cells are done. */
  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    this.#disposed.abort();
  }
}
