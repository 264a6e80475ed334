import { join } from "node:path";
import pLimit from "p-limit";
import { makeFolders } from "../../bench/plant/plant.ts";
import { sandboxNamed } from "../../bench/sandbox/choose.ts";
import { messageOf } from "../../bench/support/errors.ts";
import { createScratch } from "../../bench/system/scratch.ts";
import type { Figure } from "./figure.ts";

const START_UPS = 500;
const AT_ONCE = 4;
const { signal } = new AbortController();

/** Starts the podman sandbox again and again, several at once, each with its own service and three containers. */
export async function measureStartUps(): Promise<Figure[]> {
  const limit = pLimit(AT_ONCE);
  const outcomes = await Promise.allSettled(Array.from({ length: START_UPS }, (_, at) => limit(startUp, at)));
  const failures = outcomes.flatMap((outcome) =>
    outcome.status === "rejected" ? messageOf(outcome.reason) : [],
  );
  for (const failure of new Set(failures)) console.error(failure);
  return [
    {
      name: "podman start-ups that fail",
      value: failures.length,
      limit: 0,
      detail: `${START_UPS} start-ups, ${AT_ONCE} at once`,
    },
  ];
}

async function startUp(number: number): Promise<void> {
  await using scratch = await createScratch();
  const options = {
    runId: `start-up-${process.pid}-${number}`,
    scratch: scratch.path,
    notify: console.error,
    signal,
  };
  await using sandbox = await (await sandboxNamed("podman")).start({ ...options, isolation: "namespaces" });
  async function runCell(name: string): Promise<void> {
    const spec = {
      folders: await makeFolders(join(scratch.path, name)),
      tools: [],
      image: await sandbox.image([]),
    };
    await using cell = await sandbox.open(spec, (connection) => connection.destroy());
    const status = await (await cell.spawn({ command: ["true"], env: { PATH: sandbox.path.join(":") } }))
      .exited;
    if (status !== 0) throw new Error(`A command exited with status ${status}.`);
  }
  // The first takes the container of the sandbox's own trial, and the other two ask for new ones at the same moment.
  await Promise.all(["a", "b", "c"].map(runCell));
}
