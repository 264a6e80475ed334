import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** The supervisor and its parents, such as the container's init. */
const OWN = new Set<string>();
for (let pid = String(process.pid); pid !== "0" && pid !== ""; pid = statOf(pid)[1] ?? "") OWN.add(pid);

/** One process is run at a time, so every other in the container was started by it. */
export function cellProcesses(): string[] {
  return readdirSync("/proc").filter(
    (name) => /^\d+$/.test(name) && !OWN.has(name) && /^[^ZX]/.test(statOf(name)[0] ?? ""),
  );
}

export async function killAll(): Promise<void> {
  for (let round = 0, left = cellProcesses(); left.length > 0; left = cellProcesses()) {
    for (const pid of left) {
      try {
        process.kill(Number(pid), "SIGKILL");
      } catch {
        // It had just gone.
      }
    }
    await sleep(round++);
  }
}

export function commandLines(): string[] {
  return cellProcesses().map((pid) => read(pid, "cmdline").replaceAll("\0", " ").trim());
}

/** The state, the parent and so on. The name before them may hold spaces. */
function statOf(pid: string): string[] {
  const stat = read(pid, "stat");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

function read(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}
