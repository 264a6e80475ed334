import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { type AgentProcess, FailedExit } from "../agents/driver.ts";
import type { SandboxProcess } from "../sandbox/sandbox.ts";
import { messageOf } from "../support/errors.ts";
import { LIMITS, megabytes } from "../support/limits.ts";

const STDERR_KEPT = 16 * 1024;

/** Stores what an attempt's processes print, in `stream.jsonl` and `stderr.txt`. */
export class AgentOutput {
  readonly lines: string[] = [];
  /** The end of the standard error. */
  stderr = "";
  lastLineAt = performance.now();
  readonly #folder: string;
  readonly #fail: (error: Error) => void;
  readonly #room = { "stream.jsonl": LIMITS.streamBytes, "stderr.txt": LIMITS.stderrBytes };

  /** `fail` is called when output cannot be kept. */
  constructor(folder: string, fail: (error: Error) => void) {
    this.#folder = folder;
    this.#fail = fail;
    for (const name of Object.keys(this.#room)) writeFileSync(join(folder, name), "", { mode: 0o600 });
  }

  watch(process: SandboxProcess): AgentProcess {
    let next = this.lines.length;
    let partial = "";
    let open = true;
    let wake = () => {};
    const stdout = this.#store(process.stdout, "stream.jsonl", LIMITS.streamBytes, (text) => {
      const pieces = text.split("\n");
      pieces[0] = partial + pieces[0];
      partial = pieces.pop() ?? "";
      for (const line of pieces) if (line.trim()) this.lines.push(line);
      this.lastLineAt = performance.now();
      wake();
    }).then(() => {
      if (partial.trim()) this.lines.push(partial);
      open = false;
      wake();
    });
    const stderr = this.#store(process.stderr, "stderr.txt", LIMITS.stderrBytes, (text) => {
      this.stderr = (this.stderr + text).slice(-STDERR_KEPT);
    });
    return {
      write: (text) => void process.stdin.write(text),
      nextLine: async () => {
        while (next === this.lines.length && open) await new Promise<void>((resolve) => (wake = resolve));
        return next < this.lines.length ? this.lines[next++] : undefined;
      },
      async finish() {
        process.stdin.end();
        const [status] = await Promise.all([process.exited, stdout, stderr]);
        if (status !== 0) throw new FailedExit(status);
      },
    };
  }

  async #store(
    source: Readable,
    name: "stream.jsonl" | "stderr.txt",
    limit: number,
    take: (text: string) => void,
  ) {
    // After a failure the rest is read and dropped, so that the process is never held up.
    for await (const text of source.setEncoding("utf8") as AsyncIterable<string>) {
      if (this.#room[name] < 0) continue;
      try {
        this.#room[name] -= Buffer.byteLength(text);
        if (this.#room[name] < 0) throw new Error(`it is over ${megabytes(limit)}`);
        appendFileSync(join(this.#folder, name), text);
        take(text);
      } catch (error) {
        this.#room[name] = -1;
        this.#fail(new Error(`The agent's output could not be stored in ${name}: ${messageOf(error)}.`));
      }
    }
  }
}
