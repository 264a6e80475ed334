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

/** The bound that these processes together are beyond, if there is one. */
export function excessOf(processes: ProcessInfo[], bounds: Bounds): keyof Bounds | undefined {
  const exceeds = (most: number, measure: (each: ProcessInfo) => number) =>
    processes.reduce((sum, each) => sum + measure(each), 0) > most;
  if (exceeds(bounds.processes, ({ tasks }) => tasks)) return "processes";
  // The quick measure counts what forks share once for each.
  const isLarge =
    exceeds(bounds.memoryBytes, (each) => each.memoryBytes()) &&
    exceeds(bounds.memoryBytes, (each) => each.memoryShareBytes());
  return isLarge ? "memoryBytes" : undefined;
}

/** Calls `check` until it finds something, and then `stop`. The function that is returned ends that, with a last check. */
export function watch<Found>(
  check: () => Found | undefined,
  stop: (found: Found) => void,
  everyMs = 100,
): () => Found | undefined {
  let found: Found | undefined;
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
