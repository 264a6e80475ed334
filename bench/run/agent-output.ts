import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { type AgentProcess, FailedExit } from "../agents/driver.ts";
import { say } from "../core/catalogue.ts";
import { ReasonError } from "../core/reason.ts";
import { PRINTED } from "../core/terminal.ts";
import type { SandboxProcess } from "../sandbox/sandbox.ts";
import { messageOf } from "../support/errors.ts";
import { LIMITS, megabytes } from "../support/limits.ts";

const STDERR_KEPT = 16 * 1024;
const FILE_LIMITS = { "stream.jsonl": LIMITS.streamBytes, "stderr.txt": LIMITS.stderrBytes };

/** Stores what an attempt's processes print, in `stream.jsonl` and `stderr.txt`. */
export class AgentOutput {
  readonly lines: string[] = [];
  /** The end of the standard error. */
  stderr = "";
  lastLineAt = performance.now();
  readonly #folder: string;
  readonly #fail: (error: Error) => void;
  readonly #room = { ...FILE_LIMITS };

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
    const waiting: string[] = [];
    const storeNotes = () => {
      for (const line of waiting.splice(0)) this.#append("stream.jsonl", `${line}\n`);
    };
    let wake = () => {};
    const stdout = this.#store(process.stdout, (text) => {
      if (!this.#append("stream.jsonl", text)) return;
      const pieces = text.split("\n");
      pieces[0] = partial + pieces[0];
      partial = pieces.pop() ?? "";
      for (const line of pieces) if (line.trim()) this.lines.push(line);
      if (!partial) storeNotes();
      // A terminal's spinner keeps turning while the agent hangs.
      if (pieces.some((line) => !line.startsWith(PRINTED))) this.lastLineAt = performance.now();
      wake();
    }).then(() => {
      if (partial.trim()) this.lines.push(partial);
      if (partial && waiting.length > 0) this.#append("stream.jsonl", "\n");
      partial = "";
      storeNotes();
      open = false;
      wake();
    });
    const stderr = this.#store(process.stderr, (text) => {
      if (this.#append("stderr.txt", text)) this.stderr = (this.stderr + text).slice(-STDERR_KEPT);
    });
    return {
      write: (text) => void process.stdin.write(text),
      note: (line) => {
        this.lines.push(line);
        this.lastLineAt = performance.now();
        // The file may end in the middle of one of the process's lines.
        waiting.push(line);
        if (!partial) storeNotes();
      },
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

  /** After a failure the rest is read and dropped, so that the process is never held up. */
  async #store(source: Readable, take: (text: string) => void) {
    for await (const text of source.setEncoding("utf8") as AsyncIterable<string>) take(text);
  }

  /** Returns whether the text was kept. */
  #append(name: keyof typeof FILE_LIMITS, text: string): boolean {
    if (this.#room[name] < 0) return false;
    try {
      this.#room[name] -= Buffer.byteLength(text);
      if (this.#room[name] < 0) throw new Error(`it is over ${megabytes(FILE_LIMITS[name])}`);
      appendFileSync(join(this.#folder, name), text);
      return true;
    } catch (error) {
      this.#room[name] = -1;
      this.#fail(new ReasonError(say("output-not-stored", { file: name, error: messageOf(error) })));
      return false;
    }
  }
}
