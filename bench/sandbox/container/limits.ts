import { type Bounds, HEADROOM } from "../../system/bounds.ts";
import type { StartedSandbox } from "../sandbox.ts";
import type { RunSpec } from "./calls.ts";
import type { Engine } from "./engine.ts";

/** The bounds for which a container has a cgroup. */
export function cgroupOf({ limits }: Engine): RunSpec["cgroup"] {
  return [...(limits.pids ? ["processes" as const] : []), ...(limits.memory ? ["memoryBytes" as const] : [])];
}

export function kernelLimitsOf({ limits }: Engine): StartedSandbox["kernelLimits"] {
  return {
    processes: limits.pids ? "a cgroup" : limits.ownProcessCount ? "an rlimit" : undefined,
    memoryBytes: limits.memory ? "a cgroup" : undefined,
    diskBytes: "an rlimit",
  };
}

/**
 * The shell commands that set a container's rlimits. An engine may set its own before it makes the user namespace, and
 * all the user's processes would then count. Memory has none, since the agents reserve far more than they use. A
 * process that is killed for a file's size must not dump its memory, which holds the canary.
 */
export function ulimitsFor(engine: Engine, { processes, diskBytes }: Bounds): string {
  const byRlimit = kernelLimitsOf(engine).processes === "an rlimit";
  const limits = ["-c 0", `-f ${Math.ceil((HEADROOM * diskBytes) / 1024)}`];
  // One that fails is lower already.
  return [...limits, ...(byRlimit ? [`-u ${HEADROOM * processes}`] : [])]
    .map((limit) => `ulimit ${limit} 2>/dev/null`)
    .join("; ");
}
