import { once } from "node:events";
import { Worker } from "node:worker_threads";

const HASH = `const { parentPort, workerData } = require("node:worker_threads");
const { closeSync, openSync, readSync } = require("node:fs");
const buffer = Buffer.alloc(1 << 20);
parentPort.postMessage(workerData.map((path) => {
  const [hash, file] = [require("node:crypto").createHash("sha256"), openSync(path)];
  for (let size; (size = readSync(file, buffer)) > 0; ) hash.update(buffer.subarray(0, size));
  closeSync(file);
  return hash.digest("hex");
}));`;

/** An agent has hundreds of megabytes, so another thread reads it while this one goes on setting up. */
export async function hashFiles(paths: string[]): Promise<string[]> {
  const [digests] = await once(new Worker(HASH, { eval: true, workerData: paths, execArgv: [] }), "message");
  return digests;
}

export async function hashFile(path: string): Promise<string> {
  return (await hashFiles([path])).join();
}
