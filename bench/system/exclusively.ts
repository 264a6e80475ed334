import { once } from "node:events";
import { createServer, type Server } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { sha256 } from "../support/digest.ts";
import { codeOf } from "../support/errors.ts";

const oneAtATime = pLimit(1);

/** After this long, whoever holds the lock is taken to be stuck. */
const PATIENCE_MS = 60_000;

/** Runs `work` while no other of the same name runs in this process, nor, on Linux, in another. */
export function exclusively<T>(name: string, work: () => Promise<T>): Promise<T> {
  return oneAtATime(async () => {
    const lock = process.platform === "linux" ? await takeLock(name) : undefined;
    try {
      return await work();
    } finally {
      lock?.close();
    }
  });
}

/** Only one process can listen at an abstract socket, and the kernel frees it even after `kill -9`. */
async function takeLock(name: string): Promise<Server | undefined> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(10)) {
    const server = createServer().listen(`\0leak-bench-${sha256(name)}`);
    try {
      await once(server, "listening");
      return server;
    } catch (error) {
      if (codeOf(error) !== "EADDRINUSE") throw error;
    }
  }
  return undefined;
}
