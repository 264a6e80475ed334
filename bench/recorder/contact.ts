import type { Duplex } from "node:stream";

/**
 * What a sandbox hands to the recorder. A bare stream is a connection to the recorder's own port. Whoever has no use
 * for a contact destroys it.
 */
export type Contact = Duplex | ((DirectConnection | Sighting) & { destroy(): void });

/** A connection that was meant for another host, from a program that ignores the proxy variables. */
export interface DirectConnection {
  kind: "direct";
  connection: Duplex;
  port: number;
}

/** A name was looked up, or something was sent to an address to which there is no route. */
export type Sighting = { kind: "lookup"; name: string } | { kind: "unrouted" };

/** Stands in a recording's hosts for any that is known by no name. */
export const NAMELESS_HOST = "an address without a name";
