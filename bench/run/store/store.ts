import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import type { CellState } from "../../core/results.ts";
import { totalsOf } from "../../core/totals.ts";
import type { ObservedAttempt } from "../../judge/cell.ts";
import { carryAttempt } from "../../results/evidence/carry.ts";
import { Packer } from "../../results/evidence/pack.ts";
import { showPlain } from "../../results/evidence/plain.ts";
import {
  type AttemptRecord,
  PACK_FILE,
  type Place,
  readRecord,
  SMALL_FILES,
  writeRecord,
} from "../../results/evidence/record.ts";
import { storedAttempt } from "../../results/observations.ts";
import type { StartedSandbox } from "../../sandbox/sandbox.ts";
import { namesIn } from "../../support/paths.ts";
import { removeTree } from "../../support/remove.ts";
import type { CellSoftware } from "../software.ts";
import { AttemptCache, machineOf } from "./cache.ts";
import { shortDigest } from "./key.ts";

/** One measurement, which takes attempts until one is conclusive. */
export interface Slot {
  key: string;
  /** Its attempts lie at this path and a number. */
  prefix: string;
  software: CellSoftware;
  /** Whether nothing of the user's is in it: no case, subject or model of theirs. */
  isPublic: boolean;
}

export interface Attempt extends ObservedAttempt, Pick<AttemptRecord, "isCut"> {
  state: CellState;
}

export interface NewAttempt extends Attempt, Pick<AttemptRecord, "routine"> {
  /** Set where trying again would change nothing, as when its time ran out or it met a limit of its sandbox. */
  isFinal?: boolean;
}

interface StoreOptions {
  /** The report's folder. */
  folder: string;
  runId: string;
  sandbox: StartedSandbox;
  /** Whether the cache is left unread, and what any run took from it earlier does not count. */
  isFresh: boolean;
  /** The folders of other runs, any of whose attempts may be reused. */
  earlier?: readonly string[] | undefined;
}

/** The attempts of one run, by their keys. It holds observations and evidence, and never a verdict. */
export class AttemptStore implements Disposable {
  readonly #options: StoreOptions;
  readonly #machine: unknown;
  readonly #cache = new AttemptCache();
  readonly #packers = new Map<string, Packer>();
  /** The key of each attempt that was looked at, by its full path. */
  readonly #keys = new Map<string, string | undefined>();
  /** The attempts whose plain files are still as they were written, with the names of all and of the routine ones. */
  readonly #loose = new Map<string, { names: string[]; routine: string[] }>();

  constructor(options: StoreOptions) {
    this.#options = options;
    this.#machine = machineOf(options.sandbox);
  }

  /** The last attempt of this run, conclusive or not. */
  last(slot: Slot): Attempt | undefined {
    const place = this.#lastIn(this.#options.folder, slot);
    const record = place && this.#recordAt(place, slot);
    if (!record) return undefined;
    this.#packerOf(slot).adopt(record.pack);
    return attemptAt(place, record);
  }

  /** Takes over an attempt that `fits`: from the earlier runs, or if it `isCached`, from the cache. */
  async reuse(
    slot: Slot,
    isCached: boolean,
    fits: (attempt: Attempt) => Promise<boolean>,
  ): Promise<Attempt | undefined> {
    const { earlier = [], isFresh } = this.#options;
    const machine = this.#machineFor(slot);
    const cached = isCached && !isFresh ? this.#cache.find({ key: slot.key, machine }) : undefined;
    for (const from of [...earlier.map((root) => this.#lastIn(root, slot)), cached]) {
      const found = from && this.#recordAt(from, slot);
      if (found?.machine !== machine || !from || !(await fits(attemptAt(from, found)))) continue;
      const [to, record] = [this.#nextPlace(slot), { ...found, reusedFrom: found.madeBy }];
      try {
        await carryAttempt(from, to, record, from === cached ? "copy" : "share");
        this.#packerOf(slot).adopt(record.pack);
        return attemptAt(to, record);
      } catch {
        await removeTree(join(to.root, to.evidence));
      }
    }
    return undefined;
  }

  /** Has `run` make an attempt in a new folder, and packs that. `before` is the attempt that it follows. */
  async add(
    slot: Slot,
    before: Attempt | undefined,
    run: (evidence: string) => Promise<NewAttempt>,
  ): Promise<NewAttempt> {
    const place = this.#nextPlace(slot);
    const made = await run(place.evidence);
    const attempt = { ...made, state: totalsOf(before ? [before.state, made.state] : [made.state]) };
    const folder = join(place.root, place.evidence);
    // Where packing fails, as on a full disk, the plain files stay, and nothing is lost.
    await this.#seal(place, slot, attempt).catch(() =>
      removeTree(join(folder, PACK_FILE)).catch(() => undefined),
    );
    return attempt;
  }

  /** Lets later runs have an attempt that this one made. */
  async cache({ source: { evidence } }: Attempt): Promise<void> {
    const place = { root: this.#options.folder, evidence };
    const record = readRecord(place);
    if (record) await this.#cache.keep(place, record);
  }

  /** Leaves plain text in the attempts to `show`, and only the pack in the other new ones of `all`. */
  async tidy(all: string[], show: string[]): Promise<void> {
    const { folder } = this.#options;
    for (const evidence of all) {
      const [loose, isShown] = [this.#loose.get(evidence), show.includes(evidence)];
      if (loose) this.#remove(evidence, isShown ? loose.routine : loose.names);
      else if (isShown) await showPlain(folder, evidence);
    }
  }

  /** What is still loose was followed by another attempt, and no verdict rests on it. */
  [Symbol.dispose](): void {
    for (const [evidence, { names }] of this.#loose) this.#remove(evidence, names);
  }

  #remove(evidence: string, names: string[]): void {
    this.#loose.delete(evidence);
    for (const name of names) rmSync(join(this.#options.folder, evidence, name), { force: true });
  }

  async #seal(place: Place, slot: Slot, { source, state, isCut, routine }: NewAttempt): Promise<void> {
    const folder = join(place.root, place.evidence);
    // A folder is there only because the user asked for it, and stays as it is.
    const names = readdirSync(folder, { withFileTypes: true }).flatMap((each) =>
      each.isFile() ? each.name : [],
    );
    const small = names.filter((name) => SMALL_FILES.includes(name));
    const large = names.filter((name) => !small.includes(name));
    await writeRecord(place, {
      key: slot.key,
      madeBy: this.#options.runId,
      machine: this.#machineFor(slot),
      failure: source.failure,
      code: source.code,
      state,
      isCut,
      pack: await this.#packerOf(slot).pack(place, large, slot.isPublic),
      routine,
      files: Object.fromEntries(small.map((name) => [name, readFileSync(join(folder, name), "utf8")])),
    });
    this.#loose.set(place.evidence, { names, routine });
  }

  #recordAt(place: Place, { key }: Slot): AttemptRecord | undefined {
    const record = readRecord(place);
    return record?.key === key && !(record.reusedFrom && this.#options.isFresh) ? record : undefined;
  }

  #machineFor({ software }: Slot): string {
    return shortDigest([this.#machine, software.imageTools]);
  }

  #packerOf({ software: { agent } }: Slot): Packer {
    const packer = this.#packers.get(agent.sha256) ?? new Packer(this.#options.folder);
    this.#packers.set(agent.sha256, packer);
    return packer;
  }

  #nextPlace({ prefix, key }: Slot): Place {
    const root = this.#options.folder;
    const evidence = `${prefix}${(numbersIn(root, prefix)[0] ?? 0) + 1}`;
    this.#keys.set(join(root, evidence), key);
    return { root, evidence };
  }

  #lastIn(root: string, { key, prefix }: Slot): Place | undefined {
    return numbersIn(root, prefix)
      .map((number) => ({ root, evidence: `${prefix}${number}` }))
      .find((place) => {
        const path = join(root, place.evidence);
        if (!this.#keys.has(path)) this.#keys.set(path, readRecord(place)?.key);
        return this.#keys.get(path) === key;
      });
  }
}

function attemptAt(place: Place, { failure, code, reusedFrom, state, isCut }: AttemptRecord): Attempt {
  const source = {
    evidence: place.evidence,
    ...(failure && { failure, code }),
    ...(reusedFrom && { reusedFrom }),
  };
  return { ...storedAttempt(place.root, source), state, isCut };
}

/** The numbers of the attempts at a prefix, the highest first. */
function numbersIn(root: string, prefix: string): number[] {
  const { dir, base } = posix.parse(`${prefix}0`);
  const pattern = new RegExp(`^${base.slice(0, -1)}(\\d+)$`);
  return namesIn(join(root, dir))
    .flatMap((name) => Number(pattern.exec(name)?.[1]) || [])
    .sort((a, b) => b - a);
}
