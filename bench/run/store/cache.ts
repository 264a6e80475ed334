import { statSync } from "node:fs";
import { rmdir } from "node:fs/promises";
import { release } from "node:os";
import { join, resolve } from "node:path";
import { carryAttempt } from "../../results/evidence/carry.ts";
import {
  type AttemptRecord,
  COMMON_FOLDER,
  PACK_FILE,
  type Place,
  RECORD_FILE,
} from "../../results/evidence/record.ts";
import type { StartedSandbox } from "../../sandbox/sandbox.ts";
import { MB } from "../../support/limits.ts";
import { cacheRoot } from "../../support/locations.ts";
import { namesIn, statsOf } from "../../support/paths.ts";
import { removeTree } from "../../support/remove.ts";
import { walk } from "../../support/walk.ts";
import { shortDigest } from "./key.ts";

const MOST_BYTES = 100 * MB;
const LARGEST_ENTRY = 2 * MB;
/** An agent can go by the date, which no key covers. */
const LIFE_MS = 7 * 24 * 3600 * 1000;
/** The folder and the record of an entry, as a disk counts them. */
const OVERHEAD_BYTES = 12 * 1024;

export function attemptsFolder(): string {
  return resolve(process.env.LEAK_BENCH_ATTEMPT_CACHE || join(cacheRoot(), "attempts"));
}

/** What an attempt's key leaves out. On the host a cell runs this machine's programs, whose folders change with them. */
export function machineOf({ path, isolation, nodeVersion }: StartedSandbox): unknown {
  const programs = isolation === "none" ? path.map((folder) => [folder, modifiedAt(folder)]) : [];
  return [release(), process.getuid?.(), nodeVersion, programs];
}

type Identity = Pick<AttemptRecord, "key" | "machine">;

/** Keeps the control's attempts between runs. It takes no lock: an entry that is not whole fails its digests. */
export class AttemptCache {
  readonly #root = attemptsFolder();
  /** How much can be added before the folder must be trimmed again. */
  #room = 0;

  /** Where the attempt is, unless it is too old. */
  find(attempt: Identity): Place | undefined {
    const place = this.#placeOf(attempt);
    const age = Date.now() - modifiedAt(join(place.root, place.evidence, RECORD_FILE));
    return Math.abs(age) < LIFE_MS ? place : undefined;
  }

  /** A run does not depend on its cache, so nothing is said if that is full or cannot be written. */
  async keep(from: Place, record: AttemptRecord): Promise<void> {
    try {
      const { size } = statSync(join(from.root, from.evidence, PACK_FILE));
      if (size > LARGEST_ENTRY) return;
      await carryAttempt(from, this.#placeOf(record), record, "copy");
      this.#room -= size + OVERHEAD_BYTES;
      if (this.#room >= 0) return;
      this.#room = MOST_BYTES / 10;
      await trimAttempts(MOST_BYTES - 2 * this.#room);
    } catch {}
  }

  #placeOf({ key, machine }: Identity): Place {
    return { root: this.#root, evidence: `attempt-${shortDigest([key, machine])}` };
  }
}

/**
 * Removes the entries that are too old, and then the oldest until the rest fit. The folder is the user's choice, so only
 * what has the name of an entry goes. A common text gets a new date with each entry that needs it, and so outlives them.
 */
export async function trimAttempts(mostBytes: number): Promise<void> {
  const root = attemptsFolder();
  const pathsIn = (folder: string, pattern: RegExp) =>
    namesIn(folder)
      .filter((name) => pattern.test(name))
      .map((name) => join(folder, name));
  const entries = [
    ...pathsIn(join(root, COMMON_FOLDER), /^[\da-f]{64}\.br/),
    ...pathsIn(root, /^attempt-[\da-f]{32}$/),
  ].map((path) => ({ path, at: modifiedAt(path) + (path.endsWith(".br") ? 60_000 : 0) }));
  let room = mostBytes;
  for (const { path, at } of entries.sort((a, b) => b.at - a.at)) {
    const parts = [statsOf(path), ...[...walk(path, { isLive: true })].map(({ stats }) => stats)];
    room -= parts.reduce((sum, stats) => sum + Math.max(stats?.size ?? 0, (stats?.blocks ?? 0) * 512), 0);
    if (room <= 0 || Date.now() - at > LIFE_MS) await removeTree(path);
  }
  for (const folder of [join(root, COMMON_FOLDER), root]) await rmdir(folder).catch(() => undefined);
}

function modifiedAt(path: string): number {
  return statsOf(path)?.mtimeMs ?? 0;
}
