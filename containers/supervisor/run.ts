import { spawn } from "node:child_process";
import { once } from "node:events";
import type { ClientHttp2Stream } from "node:http2";
import { createServer, type Server, type Socket } from "node:net";
import { constants } from "node:os";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { RunSpec } from "../../bench/sandbox/container/calls.ts";
import { spawnInNamespaces } from "./namespaces.ts";
import { killAll } from "./processes.ts";

type OpenStream = (path: string) => ClientHttp2Stream;

const DRAIN_MS = 10_000;

export async function run(given: RunSpec, open: OpenStream): Promise<number> {
  const spec = { ...given, env: { ...(process.env as Record<string, string>), ...given.env } };
  // A NUL ends one of bubblewrap's options, so the rest of the value would be read as more.
  if (
    Object.entries(spec.env)
      .flat()
      .some((text) => text.includes("\0"))
  )
    throw new Error("A variable holds a NUL.");
  const relay = createRelay(open);
  try {
    const child = await start(spec, relay.serve);
    const [stdio, stderr] = [open("/stdio"), open("/stderr").resume()];
    if (child.stdin) stdio.pipe(child.stdin.on("error", () => stdio.resume()));
    child.stdout?.pipe(stdio);
    child.stderr?.pipe(stderr);
    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    return code ?? 128 + constants.signals[signal];
  } finally {
    await killAll();
    await relay.close();
  }
}

async function start(spec: RunSpec, serve: (server: Server) => void) {
  if (spec.mounts) return spawnInNamespaces(spec, spec.mounts, serve);
  const server = createServer().listen(spec.port, "127.0.0.1");
  await once(server, "listening");
  serve(server);
  const [file, ...args] = spec.command;
  return spawn(file, args, { cwd: spec.cwd, env: spec.env });
}

/** Carries each connection of one process to the harness, as a stream of its own. */
function createRelay(open: OpenStream) {
  const unsent = new Map<Socket, Promise<unknown>>();
  let listener: Server | undefined;

  function carry(socket: Socket): void {
    const stream = open("/connection");
    Object.assign(socket, { allowHalfOpen: true }).setNoDelay().pipe(stream).pipe(socket);
    // What a killed sender had already written must still arrive, so the stream is ended and not reset.
    socket.on("error", () => socket.destroy()).on("close", () => stream.end().resume());
    stream.on("close", () => socket.destroySoon());
    const sent = new Promise((resolve) => stream.once("finish", resolve).once("close", resolve));
    unsent.set(
      socket,
      sent.then(() => unsent.delete(socket)),
    );
  }

  return {
    serve(server: Server) {
      listener = server.on("connection", carry);
    },
    /** Call once the senders are gone. It fails if what they sent does not all get to the harness. */
    async close() {
      // The listener may still hold connections, and the event loop takes one of them in each round.
      for (let quiet = 0; quiet < 2; quiet++) {
        const reset = () => (quiet = -1);
        listener?.once("connection", reset);
        await setImmediate();
        listener?.off("connection", reset);
      }
      listener?.close();
      await Promise.race([Promise.all(unsent.values()), sleep(DRAIN_MS, undefined, { ref: false })]);
      if (unsent.size > 0) throw new Error("The cell's last requests did not all reach the recorder.");
    },
  };
}
