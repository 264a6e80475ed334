import { existsSync, readFileSync } from "node:fs";
import type { RunSpec } from "../../bench/sandbox/container/calls.ts";
import { beyond } from "../../bench/system/bounds.ts";

/** Where cgroup v2 and v1 count the forks that they refused and the processes that they killed. */
const COUNTS = {
  processes: { files: ["pids.events", "pids/pids.events"], line: /^max (\d+)/m },
  memoryBytes: { files: ["memory.events", "memory/memory.oom_control"], line: /^oom_kill (\d+)/m },
};

/** The function that is returned gives the cell's reason, if the container's cgroup has enforced a limit since. */
export function watchCgroup({ bounds, cgroup }: RunSpec): () => string | undefined {
  const before = cgroup.map(countOf);
  return () => {
    const name = cgroup.find((each, at) => countOf(each) !== before[at]);
    return name && beyond(name, bounds);
  };
}

function countOf(name: keyof typeof COUNTS): string | undefined {
  const { files, line } = COUNTS[name];
  const file = files.map((each) => `/sys/fs/cgroup/${each}`).find(existsSync);
  return file && line.exec(readFileSync(file, "utf8"))?.[1];
}
