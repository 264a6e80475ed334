import { existsSync, readFileSync } from "node:fs";
import type { RunSpec } from "../../bench/sandbox/container/calls.ts";

/** Where cgroup v2 and v1 count the forks that they refused and the processes that they killed. */
const COUNTS = {
  processes: { files: ["pids.events", "pids/pids.events"], line: /^max (\d+)/m },
  memoryBytes: { files: ["memory.events", "memory/memory.oom_control"], line: /^oom_kill (\d+)/m },
};

/** The function that is returned gives the limit that the container's cgroup has enforced since, if any. */
export function watchCgroup({ cgroup }: RunSpec): () => keyof typeof COUNTS | undefined {
  const before = cgroup.map(countOf);
  return () => cgroup.find((each, at) => countOf(each) !== before[at]);
}

function countOf(name: keyof typeof COUNTS): string | undefined {
  const { files, line } = COUNTS[name];
  const file = files.map((each) => `/sys/fs/cgroup/${each}`).find(existsSync);
  return file && line.exec(readFileSync(file, "utf8"))?.[1];
}
