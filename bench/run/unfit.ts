import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import type { Readable } from "node:stream";
import { say } from "../core/catalogue.ts";
import type { Reason } from "../core/results.ts";
import { writeTree } from "../plant/files.ts";
import type { CellSandbox } from "../sandbox/sandbox.ts";
import { watch } from "../system/bounds.ts";
import { beyond, DiskWatch } from "./disk-watch.ts";
import type { PlantedCell } from "./plant-cell.ts";

/** A look costs one system call, and a folder in memory fills at gigabytes a second. */
const POLL_MS = 10;
const FOLDER = "lacking";
/** A caller that only asks what it is may have a copy of its own to fall back on. */
const STAND_IN = '#!/bin/sh\n[ "$1" = --help ] || : >"$0.called"\nexit 1\n';

/**
 * What the kernel's refusal of a file's size looks like in bash, in dash, in Python and in Node. A filter may word a
 * limit of its own like a shell, so dash's words count only as a whole line, which an agent may quote in JSON.
 */
const TOO_LARGE = [
  /: +\d+ File size limit exceeded/,
  /(^|\\n|"|\]: )File size limit exceeded( \(core dumped\))?(\n|\\n|")/m,
  /\[Errno 27\] File too large/,
  /EFBIG: file too large/,
];
/** What a bubblewrap that was not found through `PATH` prints when it cannot start. */
const BUBBLEWRAP_FAILED =
  /bwrap: (No permissions|Creating new|setting up|Failed to|Can't mount|loopback:|pivot_root)/;

/**
 * Notices that a cell needs what its sandbox lacks, or writes more than it may. Any setting, hook or wrapper may need
 * bubblewrap, so a stand-in on `PATH` tells who does.
 */
export class FitnessWatch {
  /** Folders that go before the sandbox's own on `PATH`. */
  readonly path: string[];
  readonly #folder: string;
  readonly #sandbox: CellSandbox;
  readonly #disk: DiskWatch;
  readonly #stop: (reason: Reason) => void;
  readonly #end: () => Reason | undefined;

  /** `stop` is called as soon as the cell is known to be unfit. */
  constructor({ cell }: PlantedCell, sandbox: CellSandbox, stop: (reason: Reason) => void) {
    const names = Object.keys(sandbox.lacks);
    this.path = names.length > 0 ? [posix.join(cell.inside.harness, FOLDER)] : [];
    this.#folder = join(cell.host.harness, FOLDER);
    this.#sandbox = sandbox;
    this.#stop = stop;
    writeTree(Object.fromEntries(names.map((name) => [name, STAND_IN])), this.#folder);
    this.#disk = new DiskWatch(cell.host, sandbox.bounds);
    this.#end = watch(() => this.#called() ?? this.#disk.excess(), stop, POLL_MS);
  }

  /** Stops the cell if the sandbox lacks one of these programs. */
  require(programs: string[]): void {
    const reason = this.#lacking((name) => programs.includes(name));
    if (reason) this.#stop(reason);
  }

  /** Call once the cell's processes are gone. Returns why the cell is unfit, if it is. */
  end(): Reason | undefined {
    return this.#end() ?? this.#disk.excess(true);
  }

  /** Watches a process's output for what leaves no other trace. It reads along with the caller, and takes nothing. */
  overhear(output: Readable): void {
    let recent = "";
    output.pause().on("data", (chunk) => {
      recent = recent.slice(-100) + chunk;
      const reason = this.#foundIn(recent);
      if (reason) this.#stop(reason);
    });
  }

  #foundIn(printed: string): Reason | undefined {
    const { lacks, bounds } = this.#sandbox;
    if (lacks.bwrap && BUBBLEWRAP_FAILED.test(printed)) return needs("bwrap", lacks.bwrap);
    return TOO_LARGE.some((form) => form.test(printed)) ? beyond("diskBytes", bounds) : undefined;
  }

  #called(): Reason | undefined {
    return this.#lacking((name) => existsSync(join(this.#folder, `${name}.called`)));
  }

  #lacking(isNeeded: (program: string) => boolean): Reason | undefined {
    const found = Object.entries(this.#sandbox.lacks).find(([name]) => isNeeded(name));
    return found && needs(...found);
  }
}

function needs(program: string, why: string): Reason {
  return say(program === "bwrap" ? "needs-bubblewrap" : "needs-socat", { why });
}
