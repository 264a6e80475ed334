import { listProcesses, type ProcessInfo } from "../../bench/system/processes.ts";

/** The supervisor and its parents, such as the container's init. */
const OWN = new Set<string>();
const parents = new Map(listProcesses().map(({ pid, parent }) => [pid, parent]));
for (let pid: number | undefined = process.pid; pid; pid = parents.get(pid)) OWN.add(String(pid));

/** One process is run at a time, so every other in the container was started by it. */
export function cellProcesses(): ProcessInfo[] {
  return listProcesses(OWN);
}

/** The same without bubblewrap's init, which adopts every orphan in a cell's namespaces and exits after the last. */
export function processesInNamespaces(): ProcessInfo[] {
  return cellProcesses().filter(({ parent }) => !OWN.has(String(parent)));
}
