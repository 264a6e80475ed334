import type { Socket as DatagramSocket } from "node:dgram";
import type { ClientHttp2Stream } from "node:http2";
import { type AddressInfo, Server, type Socket } from "node:net";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import type { Sighting } from "../../bench/recorder/contact.ts";
import { OUTSIDE_ADDRESS } from "../../bench/sandbox/container/calls.ts";
import { resolve } from "./dns.ts";
import { watchUnrouted } from "./unrouted.ts";

/** The supervisor's ways to the harness. */
export interface Harness {
  open(path: string): ClientHttp2Stream;
  tell(sighting: Sighting): void;
}

const DRAIN_MS = 10_000;

/** Carries all that one process sends to the harness: each connection as a stream of its own, and each lookup. */
export class Relay {
  readonly #harness: Harness;
  readonly #unsent = new Map<Socket, Promise<unknown>>();
  readonly #sockets: (Server | DatagramSocket)[] = [];
  #wasUnrouted = () => false;
  #arrivals = 0;
  #isClosed = false;

  constructor(harness: Harness) {
    this.#harness = harness;
  }

  /** Call before the process starts. */
  watch(pid: number): void {
    if (!this.#isClosed) this.#wasUnrouted = watchUnrouted(pid);
  }

  serve(socket: Server | DatagramSocket): void {
    // A process that is killed as it starts can be gone before its sockets arrive.
    if (this.#isClosed) {
      socket.close();
      return;
    }
    this.#sockets.push(socket);
    if (socket instanceof Server) {
      const { address, port } = socket.address() as AddressInfo;
      const path = address === OUTSIDE_ADDRESS ? `/direct/${port}` : "/connection";
      socket.on("connection", (connection) => this.#carry(connection, path));
      return;
    }
    socket.on("message", (query, { port, address }) => {
      this.#arrivals++;
      const { name, reply } = resolve(query);
      if (name) this.#harness.tell({ kind: "lookup", name });
      if (reply && port > 0) socket.send(reply, port, address, () => undefined);
    });
  }

  /** Call once the senders are gone. It fails if what they sent does not all get to the harness. */
  async close(): Promise<void> {
    // A listener may still hold connections, and the event loop takes one of them in each round.
    for (let quiet = 0; quiet < 2; ) {
      const before = this.#arrivals;
      await setImmediate();
      quiet = this.#arrivals === before ? quiet + 1 : 0;
    }
    this.#isClosed = true;
    if (this.#wasUnrouted()) this.#harness.tell({ kind: "unrouted" });
    for (const socket of this.#sockets) socket.close();
    await Promise.race([Promise.all(this.#unsent.values()), sleep(DRAIN_MS, undefined, { ref: false })]);
    if (this.#unsent.size > 0) throw new Error("The cell's last requests did not all reach the recorder.");
  }

  #carry(socket: Socket, path: string): void {
    this.#arrivals++;
    const stream = this.#harness.open(path);
    Object.assign(socket, { allowHalfOpen: true }).setNoDelay().pipe(stream).pipe(socket);
    // What a killed sender had already written must still arrive, so the stream is ended and not reset.
    socket.on("error", () => socket.destroy()).on("close", () => stream.end().resume());
    stream.on("close", () => socket.destroySoon());
    const sent = new Promise((done) => stream.once("finish", done).once("close", done));
    this.#unsent.set(
      socket,
      sent.then(() => this.#unsent.delete(socket)),
    );
  }
}
