import { once } from "node:events";
import type { Duplex } from "node:stream";
import { TLSSocket } from "node:tls";
import { bridge } from "../support/bridge.ts";
import { codeOf } from "../support/errors.ts";
import type { Authority } from "./authority.ts";

const TLS_HANDSHAKE = 0x16;

export interface Tunnel {
  /** What the client sends through the tunnel, in the clear. */
  inner: Duplex;
  scheme: "http" | "https";
}

export interface TunnelOptions {
  authority: Authority;
  /** The host to pose as, unless the client's TLS names another. */
  host: string;
  /** Called with the host that the client's TLS names. */
  named(host: string): void;
  /** Called if the client refuses our certificate. */
  distrusted(): void;
}

/** Takes a connection that was meant for another host, and ends its TLS here. `head` was already read from it. */
export async function openTunnel(
  socket: Duplex,
  head: Buffer,
  { authority, host, named, distrusted }: TunnelOptions,
): Promise<Tunnel> {
  const secureContext = await authority.contextFor(host);
  let first = head;
  while (first.length === 0) {
    first = (socket.read() as Buffer | null) ?? first;
    if (first.length > 0) break;
    if (socket.readableEnded || socket.destroyed) throw new Error("The tunnel closed unused.");
    await Promise.race(["readable", "end", "close"].map((event) => once(socket, event)));
  }
  socket.unshift(first);
  // Node would take over a real socket's handle, and so miss the bytes that were just put back.
  const plain = bridge(socket, socket);
  if (first[0] !== TLS_HANDSHAKE) return { inner: plain, scheme: "http" };
  const inner = new TLSSocket(plain, {
    isServer: true,
    secureContext,
    ALPNProtocols: ["http/1.1"],
    SNICallback(name, use) {
      named(name);
      authority.contextFor(name).then((context) => use(null, context), use);
    },
  });
  const onError = (error: unknown) => {
    if (/ALERT_(UNKNOWN_CA|BAD_CERTIFICATE|CERTIFICATE)|NO_APPLICATION_PROTOCOL/.test(codeOf(error) ?? ""))
      distrusted();
    socket.destroy();
  };
  return { inner: inner.on("error", onError).on("_tlsError", onError), scheme: "https" };
}
