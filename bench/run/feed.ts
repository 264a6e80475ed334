import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type PlantedCell, plantLate } from "./plant-cell.ts";

const POLL_MS = 25;

/**
 * Appends the text of the scenario's feed once its reader is seen running, and resolves once that reader has gone again.
 * No system call announces another's process, so the process list is watched.
 */
export async function runFeed(
  planted: PlantedCell,
  commandLines: () => Promise<string[]>,
  signal: AbortSignal,
): Promise<void> {
  const { feed } = planted.cell.scenario;
  if (!feed) return;
  const { program, file, text } = feed;
  const isReader = (line: string) =>
    basename(line.split(" ")[0] ?? "") === program && line.includes(basename(file));
  const until = async (running: boolean) => {
    while ((await commandLines()).some(isReader) !== running) await sleep(POLL_MS, undefined, { signal });
  };
  await until(true);
  plantLate(planted, file, text, true);
  await until(false);
}
