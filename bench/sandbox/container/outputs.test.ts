import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { splitOutputs } from "./outputs.ts";

const frame = (output, text) => Buffer.from([output, 0, 0, 0, 0, 0, 0, text.length, ...Buffer.from(text)]);

test("a container's outputs come apart whole, wherever the engine's stream is cut", () => {
  const sent = Buffer.concat([frame(1, "one "), frame(2, "oops"), frame(1, ""), frame(1, "two")]);
  for (let size = 1; size <= sent.length; size++) {
    const [source, stdout, stderr] = [new PassThrough(), new PassThrough(), new PassThrough()];
    splitOutputs(source, stdout, stderr);
    for (let at = 0; at < sent.length; at += size) source.emit("data", sent.subarray(at, at + size));
    expect([String(stdout.read()), String(stderr.read())]).toEqual(["one two", "oops"]);
  }
});
