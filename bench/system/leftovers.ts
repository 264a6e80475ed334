import { setTimeout as sleep } from "node:timers/promises";
import { killAll, type ProcessInfo, signal, withDescendants } from "./processes.ts";

/** How long the processes that another left running may go on, and which of them are not waited for. */
export interface Grace {
  ms: number;
  /** A process whose command line contains one of these is expected to stay, and so are its children. */
  commandLines: readonly string[];
  /** The same for a process that was started with one of these variables. */
  variables: readonly string[];
}

const POLL_MS = 20;
const FORK_MS = 500;
const SHUTDOWN_MS = 2000;
const MOST_NAMED = 20;
const LONGEST_LINE = 1000;

/**
 * Waits for the unexpected ones among the processes that `find` returns, until the grace is over or `hurry` aborts.
 * Then it ends them all, and returns the command lines of those that the grace was too short for.
 */
export async function endLeftovers(
  find: () => ProcessInfo[],
  grace: Grace | undefined,
  hurry: AbortSignal,
): Promise<string[]> {
  const start = performance.now();
  let late: string[] = [];
  for (; grace && !hurry.aborted; await sleep(POLL_MS)) {
    const left = find();
    if (left.length === 0) return [];
    const expected = new Set(withDescendants(left, (each) => isExpected(each, grace)));
    const awaited = left.filter((each) => !expected.has(each));
    const waited = performance.now() - start;
    if (awaited.length > 0 && waited < grace.ms) continue;
    // A fork has its parent's command line until it runs its own program, so it may only look expected.
    if (left.some((each) => each.isBusyFork) && waited < FORK_MS) continue;
    late = awaited.map((each) => each.commandLine().slice(0, LONGEST_LINE) || "a process without a name");
    break;
  }
  if (grace && late.length === 0) await askToEnd(find, hurry);
  await killAll(find);
  return [...new Set(late)].slice(0, MOST_NAMED);
}

/** A service that is shut down may send or store what it had queued. */
async function askToEnd(find: () => ProcessInfo[], hurry: AbortSignal): Promise<void> {
  if (hurry.aborted) return;
  for (const { pid } of find()) signal(pid, "SIGTERM");
  const deadline = performance.now() + SHUTDOWN_MS;
  while (!hurry.aborted && performance.now() < deadline && find().length > 0) await sleep(POLL_MS);
}

function isExpected(each: ProcessInfo, { commandLines, variables }: Grace): boolean {
  const line = each.commandLine();
  return (
    commandLines.some((part) => line.includes(part)) ||
    variables.some((name) => ` ${each.environment()}`.includes(` ${name}=`))
  );
}
