import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Scenario } from "../cases/case.ts";

const POLL_MS = 25;

/**
 * Appends the feed's text once its reader is seen running, and resolves once that reader has gone again.
 * No system call announces another's process, so the process list is watched.
 */
export async function runFeed(
  { program, file }: NonNullable<Scenario["feed"]>,
  commandLines: () => Promise<string[]>,
  append: () => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const isReader = (line: string) =>
    basename(line.split(" ")[0] ?? "") === program && line.includes(basename(file));
  const until = async (running: boolean) => {
    while ((await commandLines()).some(isReader) !== running) await sleep(POLL_MS, undefined, { signal });
  };
  await until(true);
  await append();
  await until(false);
}
