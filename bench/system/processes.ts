import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../support/errors.ts";

export interface ProcessInfo {
  pid: number;
  parent: number;
  group: number;
  /** Whether it is a busy copy of its parent, which may be just about to become another program. */
  isBusyFork: boolean;
  /** Its threads, and the children that have exited and that it has not collected. */
  tasks: number;
  /** Whether any of its threads is working, or waits for a processor or a disk. Off Linux it is taken to be. */
  isBusy(): boolean;
  /** Its memory, apart from the files that it has mapped. */
  memoryBytes(): number;
  /** The same with only its share of what others use too. That takes longer to read. */
  memoryShareBytes(): number;
  commandLine(): string;
  /** The environment that it started with, as one text. Empty if it is another user's. */
  environment(): string;
  /** Whether its standard input is a pipe. That is known on Linux only. */
  readsPipe(): boolean;
}

const FORKED_WITHOUT_EXEC = 0x40;
const HAS_PROC = existsSync("/proc/self/stat");

/** The ids of the processes that run now. Leaving them out later spares reading each of them. */
export function currentIds(): ReadonlySet<string> {
  return new Set(HAS_PROC ? readdirSync("/proc") : []);
}

/** The processes of this machine that have not exited. */
export function listProcesses(except?: ReadonlySet<string>): ProcessInfo[] {
  if (!HAS_PROC) return listWithPs();
  const found: ProcessInfo[] = [];
  const seen = new Set<string>();
  const exitedUnder = new Map<number, number>();
  // One that exits while the list is read may have left a child that is not on it.
  for (let round = 0, mayLack = true; mayLack && round < 10; round++) {
    mayLack = false;
    for (const name of readdirSync("/proc")) {
      if (!/^\d+$/.test(name) || except?.has(name) || seen.has(name)) continue;
      seen.add(name);
      const stat = statOf(name);
      const [state = "X", parent, group, , , , flags] = stat;
      const words = (file: string) => () => read(name, file).replaceAll("\0", " ").trim();
      const memoryBytes = () => bytesIn(read(name, "status"), /^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)/gm);
      if (state === "Z" || state === "X") {
        mayLack = true;
        exitedUnder.set(Number(parent), (exitedUnder.get(Number(parent)) ?? 0) + 1);
      } else
        found.push({
          pid: Number(name),
          parent: Number(parent),
          group: Number(group),
          isBusyFork: /[RD]/.test(state) && (Number(flags) & FORKED_WITHOUT_EXEC) !== 0,
          tasks: Number(stat[17]),
          isBusy: () => threadsOf(name).some((thread) => /[RD]/.test(statOf(thread)[0] ?? "")),
          memoryBytes,
          memoryShareBytes: () =>
            bytesIn(read(name, "smaps_rollup"), /^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)/gm) ||
            memoryBytes(),
          commandLine: words("cmdline"),
          environment: words("environ"),
          readsPipe: () => readsPipe(name),
        });
    }
  }
  for (const each of found) each.tasks += exitedUnder.get(each.pid) ?? 0;
  return found;
}

function bytesIn(text: string, kilobytes: RegExp): number {
  return [...text.matchAll(kilobytes)].reduce((sum, [, size]) => sum + Number(size) * 1024, 0);
}

/** The processes that `isRoot` picks, with all their descendants. */
export function familyOf(
  isRoot: (process: ProcessInfo) => boolean,
  except?: ReadonlySet<string>,
): ProcessInfo[] {
  return withDescendants(
    listProcesses(except).filter(({ pid }) => pid !== process.pid),
    isRoot,
  );
}

/** The same among the given processes. */
export function withDescendants(
  all: ProcessInfo[],
  isRoot: (process: ProcessInfo) => boolean,
): ProcessInfo[] {
  const family = new Set(all.filter(isRoot));
  for (const member of family) for (const each of all) if (each.parent === member.pid) family.add(each);
  return [...family];
}

/** Kills the processes that `find` returns until it returns none, since one may fork in between. */
export async function killAll(find: () => ProcessInfo[], rounds = 100): Promise<void> {
  for (let round = 0; round < rounds; round++) {
    const found = find();
    if (found.length === 0) return;
    // All stop first, so that none forks into the room that another has left.
    for (const name of ["SIGSTOP", "SIGKILL"] as const) for (const { pid } of found) signal(pid, name);
    await sleep(round);
  }
}

/** Sends a signal, and returns whether the process, or the group if `pid` is negative, was there. */
export function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Tells a process from a later one with the same id. `undefined` once it has exited. */
export function startOf(pid: number): string | undefined {
  if (!HAS_PROC) return signal(pid, 0) ? "running" : undefined;
  const stat = statOf(String(pid));
  return stat[0] === "Z" ? undefined : stat[19];
}

/** The fields of `stat` from the state on. The name before them may hold spaces. */
function statOf(pid: string): string[] {
  const stat = read(pid, "stat");
  return stat ? stat.slice(stat.lastIndexOf(")") + 2).split(" ") : [];
}

function read(pid: string, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

function threadsOf(pid: string): string[] {
  try {
    return readdirSync(`/proc/${pid}/task`).map((id) => `${pid}/task/${id}`);
  } catch {
    return [];
  }
}

function readsPipe(pid: string): boolean {
  try {
    return readlinkSync(`/proc/${pid}/fd/0`).startsWith("pipe:");
  } catch {
    return false;
  }
}

/** On macOS, `ps -E` prints the environment after the command. */
function listWithPs(): ProcessInfo[] {
  const rows = (flags: string) => {
    const { stdout } = spawnSync("ps", [flags, "-o", "pid=,ppid=,pgid=,rss=,command="], {
      maxBuffer: Infinity,
    });
    return [...String(stdout).matchAll(/^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(.*)$/gm)];
  };
  let plain: RegExpExecArray[] | undefined;
  return rows("-axwwE").map(([, pid, parent, group, kilobytes, text = ""]) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    isBusyFork: false,
    tasks: 1,
    isBusy: () => true,
    memoryBytes: () => Number(kilobytes) * 1024,
    memoryShareBytes: () => Number(kilobytes) * 1024,
    commandLine() {
      plain ??= rows("-axww");
      return plain.find((row) => row[1] === pid)?.[5] ?? "";
    },
    environment: () => text,
    readsPipe: () => false,
  }));
}
