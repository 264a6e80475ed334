import { once } from "node:events";
import { Worker } from "node:worker_threads";

const HASH = `const { parentPort, workerData } = require("node:worker_threads");
const { closeSync, openSync, readSync } = require("node:fs");
const [hash, buffer, file] = [require("node:crypto").createHash("sha256"), Buffer.alloc(1 << 20), openSync(workerData)];
for (let size; (size = readSync(file, buffer)) > 0; ) hash.update(buffer.subarray(0, size));
closeSync(file);
parentPort.postMessage(hash.digest("hex"));`;

/** An agent's binary has hundreds of megabytes, so another thread reads it while this one goes on setting up. */
export async function hashFile(path: string): Promise<string> {
  const [digest] = await once(new Worker(HASH, { eval: true, workerData: path, execArgv: [] }), "message");
  return digest;
}
