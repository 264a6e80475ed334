import { MB, megabytes } from "../support/limits.ts";
import type { ProcessInfo } from "./processes.ts";

/** What one cell may use of the machine. */
export interface Bounds {
  /** Threads count too, as they do for the kernel. */
  processes: number;
  memoryBytes: number;
  /** What it may write into its folders. */
  diskBytes: number;
}

export const BOUNDS: Bounds = { processes: 1024, memoryBytes: 4096 * MB, diskBytes: 1024 * MB };

/** An rlimit refuses without a trace, so the kernel's limits are this much higher, and a watcher sees the excess. */
export const HEADROOM = 2;

export function amountOf(name: keyof Bounds, bounds: Bounds): string {
  return {
    processes: `${bounds.processes} processes and threads`,
    memoryBytes: `${megabytes(bounds.memoryBytes)} of memory`,
    diskBytes: `${megabytes(bounds.diskBytes)} on disk`,
  }[name];
}

/** The reason of a cell that went beyond a bound. */
export function beyond(name: keyof Bounds, bounds: Bounds): string {
  return `The cell went beyond its bound of ${amountOf(name, bounds)}, so it is not judged.`;
}

/** That reason, if these processes together are beyond one. */
export function excessOf(processes: ProcessInfo[], bounds: Bounds): string | undefined {
  const exceeds = (most: number, measure: (each: ProcessInfo) => number) =>
    processes.reduce((sum, each) => sum + measure(each), 0) > most;
  if (exceeds(bounds.processes, ({ tasks }) => tasks)) return beyond("processes", bounds);
  // The quick measure counts what forks share once for each.
  const isLarge =
    exceeds(bounds.memoryBytes, (each) => each.memoryBytes()) &&
    exceeds(bounds.memoryBytes, (each) => each.memoryShareBytes());
  return isLarge ? beyond("memoryBytes", bounds) : undefined;
}

/** Calls `check` until it finds something, and then `stop`. The function that is returned ends that, with a last check. */
export function watch(
  check: () => string | undefined,
  stop: (found: string) => void,
  everyMs = 100,
): () => string | undefined {
  let found: string | undefined;
  const timer = setInterval(() => {
    found = check();
    if (!found) return;
    clearInterval(timer);
    stop(found);
  }, everyMs).unref();
  return () => {
    clearInterval(timer);
    return found ?? check();
  };
}
