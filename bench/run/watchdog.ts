import { messageOf } from "../support/errors.ts";

/** Ends one attempt early, once: when its time runs out, when the run ends, or when its evidence cannot be kept. */
export class Watchdog implements Disposable {
  /** Why the attempt was ended early. */
  reason: string | undefined;
  timedOut = false;
  /** Whether the time ran out after a long silence. */
  stalled = false;
  readonly #controller = new AbortController();
  #timer: NodeJS.Timeout | undefined;

  /** Aborts when the attempt is over, early or not. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  start(timeoutMs: number, runEnds: AbortSignal, lastHeardAt: () => number): void {
    if (runEnds.aborted) this.stop(runEnds.reason);
    if (this.signal.aborted) return;
    // Not by the option `signal`: Node 20 forgets to remove such a listener, which then keeps the whole cell in memory.
    const stop = () => this.stop(runEnds.reason);
    runEnds.addEventListener("abort", stop);
    this.signal.addEventListener("abort", () => runEnds.removeEventListener("abort", stop));
    this.#timer = setTimeout(() => {
      this.timedOut = true;
      this.stalled = performance.now() - lastHeardAt() > Math.min(10_000, timeoutMs / 3);
      this.stop(`The cell's ${timeoutMs / 1000} seconds ran out.`);
    }, timeoutMs);
  }

  readonly stop = (cause: unknown): void => {
    if (this.signal.aborted) return;
    this.reason = messageOf(cause);
    this.#controller.abort();
  };

  [Symbol.dispose](): void {
    clearTimeout(this.#timer);
    this.#controller.abort();
  }
}
