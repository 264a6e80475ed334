/** Stops waiting for something that cannot be cancelled. It rejects with the signal's reason. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** The same with a time limit, after which it rejects with this message. */
export function within<T>(ms: number, work: Promise<T>, message: string): Promise<T> {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(new Error(message)), ms);
  return unlessAborted(work, limit.signal).finally(() => clearTimeout(timer));
}

/** Like `Promise.all`, but it waits for every one, so that none goes on working after a failure. */
export async function allOf(work: Promise<unknown>[]): Promise<void> {
  for (const outcome of await Promise.allSettled(work))
    if (outcome.status === "rejected") throw outcome.reason;
}
