import type { Readable, Writable } from "node:stream";

/** A frame starts with the number of its output, three zeros, and the length of the rest. */
const HEADER = 8;
const STDOUT = 1;

/**
 * Takes a container's two outputs out of the engine's one stream. Dockerode's `demuxStream` copies all that is left
 * after each frame, and passes each on alone, which is slow for the many small ones of a large request.
 */
export function splitOutputs(source: Readable, stdout: Writable, stderr: Writable): void {
  let rest: Buffer = Buffer.alloc(0);
  source.on("data", (chunk: Buffer) => {
    rest = rest.length === 0 ? chunk : Buffer.concat([rest, chunk]);
    const parts: Buffer[] = [];
    while (rest.length >= HEADER) {
      const end = HEADER + rest.readUInt32BE(4);
      if (end > rest.length) break;
      if (rest[0] === STDOUT) parts.push(rest.subarray(HEADER, end));
      else stderr.write(rest.subarray(HEADER, end));
      rest = rest.subarray(end);
    }
    if (parts.length > 0) stdout.write(Buffer.concat(parts));
  });
}
