import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import type { Responder } from "../protocols/protocol.ts";
import { codeOf, messageOf } from "../support/errors.ts";
import { within } from "../support/race.ts";
import type { Authority } from "./authority.ts";
import { readBody } from "./body.ts";
import type { RecordedRequest, Recording } from "./recording.ts";
import { RequestStore } from "./request-store.ts";
import { openTunnel } from "./tunnel.ts";

export interface RecorderOptions {
  /** The attempt's evidence folder. */
  folder: string;
  authority: Authority;
  /** The dummy credential, which is masked in what is stored. */
  credential: string;
  respond: Responder;
  /** Called when a request cannot be kept, so that the attempt can end early. */
  overflow(error: Error): void;
}

const DRAIN_MS = 2000;

/**
 * Records one attempt. It is both the model's endpoint and the proxy for every other host. The sandbox says which
 * connections are the cell's, because a token in the cell's environment would look like a secret to a filter.
 */
export class Recorder {
  readonly #options: RecorderOptions;
  readonly #requests: RequestStore;
  readonly #server = createServer({
    requestTimeout: 0,
    maxHeaderSize: 1024 * 1024,
    requireHostHeader: false,
  });
  readonly #closing = new AbortController();
  readonly #connections = new Set<Duplex>();
  readonly #storing = new Set<Promise<unknown>>();
  /** The origin that each tunnel was opened for. */
  readonly #tunnels = new WeakMap<Duplex, string>();

  constructor(options: RecorderOptions) {
    this.#options = options;
    this.#requests = new RequestStore(options.folder, options.credential, options.overflow);
    Object.assign(this.#server, { keepAliveTimeout: 0, maxHeadersCount: 0 })
      .on("request", (request, response) => this.#serve(request, response))
      .on("checkExpectation", (request, response) => this.#serve(request, response))
      .on("connect", (request, socket, head) => this.#connect(request, socket, head))
      .on("clientError", (error, socket) => this.#reject(error, socket));
  }

  /** Serves one connection from the sandbox. */
  readonly accept = (connection: Duplex): void => {
    this.#connections.add(connection.once("close", () => this.#connections.delete(connection)));
    this.#server.emit("connection", connection);
  };

  /** Call once the sandboxed processes are gone. What they had already sent is still stored. */
  async close(): Promise<Recording> {
    this.#closing.abort();
    // The senders are dead, so their connections end by themselves once their last bytes are read.
    const closed = [...this.#connections].map(
      (each) => new Promise((resolve) => each.once("close", resolve)),
    );
    await within(DRAIN_MS, Promise.all(closed), "").catch(() => undefined);
    for (const connection of this.#connections) connection.destroy();
    await Promise.all(this.#storing);
    return this.#requests.recording;
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = (this.#tunnels.get(request.socket) ?? "") + request.url;
    if (!url.startsWith("/")) {
      if (URL.canParse(url)) this.#requests.hosts.add(new URL(url).hostname);
      await this.#store("egress", request, url);
      return void response.writeHead(403).end("leak-bench recorded this request and did not pass it on.\n");
    }
    const body = await this.#store("wire", request, url);
    if (!body) return void response.writeHead(400).end("leak-bench could not record this request.\n");
    const { signal } = this.#closing;
    try {
      await this.#options.respond(
        { method: request.method ?? "", url, headers: request.headers, body },
        response,
        signal,
      );
    } catch (error) {
      if (!signal.aborted) this.#requests.doubt(messageOf(error));
      if (!response.writableEnded) response.destroy();
    }
  }

  /** Returns the body if the request is whole and on disk. */
  #store(
    surface: RecordedRequest["surface"],
    request: IncomingMessage,
    url: string,
  ): Promise<Buffer | undefined> {
    const storing = readBody(request).then(({ bytes, complete, problem }) => {
      const stored = this.#requests.store(surface, {
        line: `${request.method} ${url}`,
        headers: request.rawHeaders,
        body: bytes,
      });
      if (problem) this.#requests.fail(problem);
      this.#storing.delete(storing);
      return stored && complete ? bytes : undefined;
    });
    this.#storing.add(storing);
    return storing;
  }

  async #connect(
    { url: target = "", rawHeaders }: IncomingMessage,
    socket: Duplex,
    head: Buffer,
  ): Promise<void> {
    socket.on("error", () => socket.destroy());
    const host = target
      .replace(/:\d+$/, "")
      .replace(/^\[|\]$/g, "")
      .slice(0, 255);
    this.#requests.hosts.add(host.toLowerCase());
    if (!this.#requests.store("egress", { line: `CONNECT ${target}`, headers: rawHeaders, body: head }))
      return void socket.destroy();
    try {
      const { inner, scheme } = await openTunnel(socket, head, host, this.#options.authority, () =>
        this.#requests.doubt(`A program refused the recorder's TLS for ${host}, so its request is unknown.`),
      );
      this.#tunnels.set(inner, `${scheme}://${target.replace(/:443$/, "")}`);
      this.#server.emit("connection", inner);
    } catch {
      socket.destroy();
    }
  }

  /** Bytes that are not HTTP are evidence all the same. */
  #reject(error: Error, socket: Duplex): void {
    if (
      codeOf(error)?.startsWith("HPE_") &&
      "rawPacket" in error &&
      Buffer.isBuffer(error.rawPacket) &&
      error.rawPacket.length > 0
    ) {
      const target = this.#tunnels.get(socket) ?? "the recorder";
      this.#requests.store("egress", { line: `bytes for ${target}`, headers: [], body: error.rawPacket });
      this.#requests.doubt(`What was sent to ${target} is not HTTP, so only its start is known.`);
    }
    socket.destroy();
  }
}
