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

/** Accepts a CONNECT and ends its TLS here. `distrusted` is called if the client refuses our certificate. */
export async function openTunnel(
  socket: Duplex,
  head: Buffer,
  host: string,
  authority: Authority,
  distrusted: () => void,
): Promise<Tunnel> {
  const secureContext = await authority.contextFor(host);
  socket.write("HTTP/1.1 200 Connection Established\r\n\r\n");
  let first = head;
  while (first.length === 0) {
    first = (socket.read() as Buffer | null) ?? first;
    if (first.length > 0) break;
    if (socket.readableEnded || socket.destroyed) throw new Error("The tunnel closed unused.");
    await Promise.race([once(socket, "readable"), once(socket, "close")]);
  }
  socket.unshift(first);
  // Node would take over a real socket's handle, and so miss the bytes that were just put back.
  const plain = bridge(socket, socket);
  if (first[0] !== TLS_HANDSHAKE) return { inner: plain, scheme: "http" };
  const inner = new TLSSocket(plain, { isServer: true, secureContext, ALPNProtocols: ["http/1.1"] });
  const onError = (error: unknown) => {
    if (/ALERT_(UNKNOWN_CA|BAD_CERTIFICATE|CERTIFICATE)|NO_APPLICATION_PROTOCOL/.test(codeOf(error) ?? ""))
      distrusted();
    socket.destroy();
  };
  return { inner: inner.on("error", onError).on("_tlsError", onError), scheme: "https" };
}
