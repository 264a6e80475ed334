import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { bridge } from "../support/bridge.ts";

/**
 * Node reads nothing more from a connection that asks to change its protocol. This gives the connection again, from
 * the same request on, as one that does not insist. Whatever follows is then read as HTTP, or known not to be.
 */
export function withoutUpgrade(
  { method, url, rawHeaders }: IncomingMessage,
  socket: Duplex,
  head: Buffer,
): Duplex {
  const fields = rawHeaders.map((text, at) => {
    if (at % 2 === 0) return `${text}: `;
    const isConnection = /^(proxy-)?connection$/i.test(rawHeaders[at - 1] ?? "");
    return `${isConnection ? text.replace(/upgrade/gi, "keep-alive") : text}\r\n`;
  });
  socket.on("error", () => socket.destroy());
  const again = bridge(socket, socket);
  again.unshift(
    Buffer.concat([Buffer.from(`${method} ${url} HTTP/1.1\r\n${fields.join("")}\r\n`, "latin1"), head]),
  );
  return again;
}
