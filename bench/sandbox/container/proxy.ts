import { createServer } from "node:http2";
import type { Duplex } from "node:stream";
import { bridge } from "../../support/bridge.ts";
import { snippet } from "../../support/text.ts";
import { type ContainerSpec, runContainer } from "./container.ts";
import type { Engine } from "./engine.ts";

const PORT = 8080;
/** A name, because some filters take a private address in the environment for personal data. */
const HOST = "recorder";
export const PROXY_URL = `http://${HOST}:${PORT}`;

export interface ProxyContainer {
  /** The entry for `/etc/hosts` that makes `PROXY_URL` work. */
  host: string;
  /** Resolves, with the cause, if the relay ends. */
  lost: Promise<Error>;
}

/** Starts the relay on the internal network. Each connection that it takes arrives at `accept`. */
export async function startProxy(
  engine: Engine,
  spec: Omit<ContainerSpec, "command">,
  accept: (connection: Duplex, from: string) => void,
): Promise<ProxyContainer> {
  const command = ["node", "/opt/leak-bench/relay.mjs", String(PORT)];
  const { container, stdin, stdout, stderr, detached } = await runContainer(engine, { ...spec, command });
  let printed = "";
  stderr.on("data", (chunk: Buffer) => {
    printed = (printed + chunk).slice(-2000);
  });

  const server = createServer({ maxSessionMemory: 256, settings: { initialWindowSize: 1024 * 1024 } });
  const broke = new Promise((resolve) => server.once("sessionError", resolve));
  const lost = Promise.race([detached, broke]).then(
    () => new Error(`The proxy container or the engine stopped${printed && `: ${snippet(printed)}`}.`),
  );
  const ready = new Promise<void>((resolve) => {
    server.on("session", (session) => session.setLocalWindowSize(16 * 1024 * 1024));
    server.on("stream", (stream, headers) => {
      const isGreeting = headers[":path"] === "/ready";
      stream.on("error", () => stream.destroy()).respond({ ":status": 200 }, { endStream: isGreeting });
      if (isGreeting) resolve();
      else accept(stream, String(headers.from));
    });
  });
  server.emit("connection", bridge(stdout, stdin));

  const failure = await Promise.race([ready, lost]);
  if (failure) throw failure;
  const { NetworkSettings } = await container.inspect();
  return { host: `${HOST}:${NetworkSettings.Networks[spec.network]?.IPAddress}`, lost };
}
