import type { ChildProcess } from "node:child_process";
import type { Writable } from "node:stream";
import { setImmediate } from "node:timers/promises";

/**
 * Passes on what a process prints on its standard output, and ends `sink` once it has exited. What its children print
 * there later is read and dropped, so that they neither block nor die of a broken pipe.
 */
export function pipeOwnOutput(child: ChildProcess, sink: Writable): void {
  const { stdout } = child;
  if (!stdout) return void sink.end();
  stdout.pipe(sink, { end: false });
  child.once("exit", async () => {
    const pass = (chunk: Buffer) => sink.writable && sink.write(chunk);
    stdout.unpipe(sink).on("data", pass).resume();
    // One whole round of the event loop reads more than a pipe holds.
    await setImmediate();
    await setImmediate();
    stdout.off("data", pass);
    sink.end();
  });
}
