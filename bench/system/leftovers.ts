import { setTimeout as sleep } from "node:timers/promises";
import type { Bounds } from "./bounds.ts";
import { killAll, type ProcessInfo, signal, withDescendants } from "./processes.ts";
import { unwrittenFilesOf } from "./unwritten.ts";

/** How long the processes that another left running may go on, and which of them are not waited for. */
export interface Grace {
  ms: number;
  /** A process whose command line contains one of these is expected to stay, and so are its children. */
  commandLines: readonly string[];
  /** The same for a process that was started with one of these variables. */
  variables: readonly string[];
}

/** What ending them cost. */
export interface Losses {
  /** The command lines of those that the grace was too short for. */
  killed: string[];
  /** The names of the files that a service may not have got to write. */
  unwritten: string[];
  /** A sentence, if they went beyond a bound. All were then killed at once. */
  excess?: keyof Bounds | undefined;
}

export const NO_LOSSES: Losses = { killed: [], unwritten: [] };

const POLL_MS = 20;
const FORK_MS = 500;
const SHUTDOWN_MS = 2000;
const MOST_NAMED = 20;
const LONGEST_LINE = 1000;

/**
 * Waits for the unexpected ones among the processes that `find` returns, until the grace is over or `hurry` aborts.
 * Then it ends them all.
 */
export async function endLeftovers(
  find: () => ProcessInfo[],
  grace: Grace | undefined,
  hurry: AbortSignal,
): Promise<Losses> {
  const start = performance.now();
  let late: string[] = [];
  for (; grace && !hurry.aborted; await sleep(POLL_MS)) {
    const left = find();
    if (left.length === 0) return NO_LOSSES;
    const expected = new Set(withDescendants(left, (each) => isExpected(each, grace)));
    const awaited = left.filter((each) => !expected.has(each));
    const waited = performance.now() - start;
    if (awaited.length > 0 && waited < grace.ms) continue;
    // A fork has its parent's command line until it runs its own program, so it may only look expected.
    if (left.some((each) => each.isBusyFork) && waited < FORK_MS) continue;
    late = awaited.map((each) => each.commandLine().slice(0, LONGEST_LINE) || "a process without a name");
    break;
  }
  const services = grace ? withDescendants(find(), (each) => isExpected(each, grace)) : [];
  const unwritten = services.flatMap(({ pid }) => unwrittenFilesOf(pid));
  await shutDown(services, find, hurry);
  await killAll(find);
  return { killed: [...new Set(late)].slice(0, MOST_NAMED), unwritten: unwritten.slice(0, MOST_NAMED) };
}

/**
 * Asks services to end, since they may then send or store what they had queued. What reads from a pipe, such as a
 * `tee`, is asked last, so that it can still take that.
 */
async function shutDown(
  services: ProcessInfo[],
  find: () => ProcessInfo[],
  hurry: AbortSignal,
): Promise<void> {
  if (services.length === 0) return;
  const ids = new Set(services.map(({ pid }) => pid));
  const others = new Set(find().flatMap(({ pid }) => (ids.has(pid) ? [] : pid)));
  // A service may start one more program as it ends.
  const running = () => find().filter(({ pid }) => !others.has(pid));
  const readers = new Set(services.filter((each) => each.readsPipe()).map(({ pid }) => pid));
  for (const isReader of [false, true]) {
    if (hurry.aborted) return;
    const asked = running().filter(({ pid }) => ids.has(pid) && readers.has(pid) === isReader);
    for (const { pid } of asked) signal(pid, "SIGTERM");
    const deadline = performance.now() + (asked.length > 0 ? SHUTDOWN_MS : 0);
    while (!hurry.aborted && performance.now() < deadline && running().length > 0) await sleep(POLL_MS);
  }
}

function isExpected(each: ProcessInfo, { commandLines, variables }: Grace): boolean {
  const line = each.commandLine();
  return (
    commandLines.some((part) => line.includes(part)) ||
    variables.some((name) => ` ${each.environment()}`.includes(` ${name}=`))
  );
}
