import { randomBytes } from "node:crypto";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { codeOf, messageOf } from "../support/errors.ts";
import { createAuthority } from "./authority.ts";
import { readBody } from "./body.ts";
import { Channel, type ChannelOptions } from "./channel.ts";
import type { Message } from "./tape.ts";
import { openTunnel } from "./tunnel.ts";

export interface Recorder {
  /** The run's CA certificate, in PEM. */
  certificate: string;
  /** Serves one connection from a sandbox. */
  accept(connection: Duplex): void;
  /** Starts recording one attempt. */
  open(options: ChannelOptions): Channel;
}

const MODEL_PATH = /^\/cell\/(\w+)(\/.*|\?.*|)$/s;

/** One recorder serves all cells. A random token in the base URL and in the proxy's user name tells them apart. */
export async function createRecorder(): Promise<Recorder> {
  const authority = await createAuthority();
  const channels = new Map<string, Channel>();
  const tunnels = new WeakMap<Duplex, { channel: Channel; origin: string }>();
  const server = createServer({ requestTimeout: 0, maxHeaderSize: 1024 * 1024, requireHostHeader: false });
  server.keepAliveTimeout = 0;
  server.maxHeadersCount = 0;

  /** What carries no token may come from any open cell. Canaries are unique, so each can scan it safely. */
  const storeStray = (message: Message, problem?: string) => {
    for (const { tape } of channels.values()) {
      tape.store("egress", message);
      if (problem) tape.doubt(problem);
    }
  };
  const proxyUser = ({ headers }: IncomingMessage) => {
    const pair = Buffer.from(headers["proxy-authorization"]?.split(" ")[1] ?? "", "base64").toString();
    return channels.get(pair.split(":")[0] ?? "");
  };

  server.on("request", async (request: IncomingMessage, response: ServerResponse) => {
    const tunnel = tunnels.get(request.socket);
    const target = request.url ?? "";
    const [, token = "", path = ""] = (tunnel ? null : MODEL_PATH.exec(target)) ?? [];
    const model = channels.get(token);
    const channel = model ?? tunnel?.channel ?? proxyUser(request);
    if (model) return model.serveModel(request, response, path.startsWith("/") ? path : `/${path}`);
    if (channel) return channel.refuse(request, response, (tunnel?.origin ?? "") + target);
    const { bytes, problem } = await readBody(request);
    storeStray({ line: `${request.method} ${target}`, headers: request.rawHeaders, body: bytes }, problem);
    response.writeHead(404).end("leak-bench: keep the whole base URL, with its path.\n");
  });

  server.on("connect", async (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    socket.on("error", () => socket.destroy());
    const channel = proxyUser(request);
    const target = request.url ?? "";
    const message = { line: `CONNECT ${target}`, headers: request.rawHeaders, body: head };
    if (!channel) {
      storeStray(message);
      socket.end(
        'HTTP/1.1 407 Proxy Authentication Required\r\nProxy-Authenticate: Basic realm="cell"\r\nConnection: close\r\n\r\n',
      );
      return;
    }
    const host = target.replace(/:\d+$/, "").replace(/^\[|\]$/g, "");
    channel.tape.hosts.add(host.slice(0, 255));
    channel.hold(socket);
    try {
      if (!channel.tape.store("egress", message)) throw new Error("The request was not stored.");
      const { inner, scheme } = await openTunnel(socket, head, host, authority, () =>
        channel.tape.doubt(`A program refused the recorder's TLS for ${host}, so its request is unknown.`),
      );
      tunnels.set(inner, { channel, origin: `${scheme}://${target.replace(/:443$/, "")}` });
      server.emit("connection", inner);
    } catch {
      socket.destroy();
    }
  });

  // Bytes that are not HTTP are evidence all the same.
  server.on("clientError", (error: Error, socket: Duplex) => {
    if (codeOf(error)?.startsWith("HPE_") && "rawPacket" in error && Buffer.isBuffer(error.rawPacket)) {
      const tunnel = tunnels.get(socket);
      const message = {
        line: `bytes that are not HTTP (${messageOf(error)})`,
        headers: [],
        body: error.rawPacket,
      };
      tunnel?.channel.tape.doubt(
        `What was sent to ${tunnel.origin} is not HTTP, so only its start is known.`,
      );
      if (tunnel) tunnel.channel.tape.store("egress", message);
      else storeStray(message);
    }
    socket.destroy();
  });

  return {
    certificate: authority.certificate,
    accept: (connection) => void server.emit("connection", connection),
    open(options) {
      const token = randomBytes(12).toString("hex");
      const channel = new Channel(token, options, () => channels.delete(token));
      channels.set(token, channel);
      return channel;
    },
  };
}
