import type { IncomingMessage, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import type { Responder } from "../model/model.ts";
import { messageOf } from "../support/errors.ts";
import { readBody } from "./body.ts";
import type { RecordedRequest, Recording } from "./recording.ts";
import { Tape } from "./tape.ts";

export interface ChannelOptions {
  /** The attempt's evidence folder. */
  folder: string;
  /** The dummy credential, which is masked in what is stored. */
  credential: string;
  respond: Responder;
  /** Called when a request cannot be kept, so that the attempt can end early. */
  overflow(error: Error): void;
}

/** One attempt's share of the recorder. */
export class Channel {
  readonly tape: Tape;
  readonly #token: string;
  readonly #respond: Responder;
  readonly #release: () => void;
  readonly #closing = new AbortController();
  readonly #sockets = new Set<Duplex>();
  readonly #storing = new Set<Promise<unknown>>();

  constructor(token: string, options: ChannelOptions, release: () => void) {
    this.#token = token;
    this.#respond = options.respond;
    this.#release = release;
    const proxyCredential = Buffer.from(`${token}:cell`).toString("base64");
    this.tape = new Tape(options.folder, [options.credential, proxyCredential], options.overflow);
  }

  /** The model's base URL and the proxy's URL, given the recorder's origin as the sandbox sees it. */
  urls(origin: string): { model: string; proxy: string } {
    return { model: `${origin}/cell/${this.#token}`, proxy: origin.replace("//", `//${this.#token}:cell@`) };
  }

  async serveModel(request: IncomingMessage, response: ServerResponse, url: string): Promise<void> {
    const body = await this.#store("wire", request, url);
    if (!body) return void response.writeHead(400).end("leak-bench could not record this request.\n");
    const { signal } = this.#closing;
    try {
      await this.#respond(
        { method: request.method ?? "", url, headers: request.headers, body },
        response,
        signal,
      );
    } catch (error) {
      if (!signal.aborted) this.tape.doubt(messageOf(error));
      if (!response.writableEnded) response.destroy();
    }
  }

  /** Records a request for another host, and never passes it on. */
  async refuse(request: IncomingMessage, response: ServerResponse, url: string): Promise<void> {
    if (URL.canParse(url) && !url.startsWith("https:")) this.tape.hosts.add(new URL(url).hostname);
    await this.#store("egress", request, url);
    response.writeHead(403).end("leak-bench recorded this request and did not pass it on.\n");
  }

  /** Ends the connection when the attempt ends. */
  hold(socket: Duplex): void {
    if (this.#sockets.has(socket)) return;
    this.#sockets.add(socket);
    socket.once("close", () => this.#sockets.delete(socket));
  }

  /** Call once the sandboxed processes are gone. What they had already sent is still stored. */
  async close(): Promise<Recording> {
    this.#closing.abort();
    await this.#drained();
    this.#release();
    for (const socket of this.#sockets) socket.destroy();
    await Promise.all(this.#storing);
    return this.tape.recording;
  }

  /** The senders are dead, so their connections end by themselves once their last bytes are read. */
  async #drained(): Promise<void> {
    const closed = [...this.#sockets].map(
      (socket) => new Promise((resolve) => socket.once("close", resolve)),
    );
    let timer: NodeJS.Timeout | undefined;
    await Promise.race([Promise.all(closed), new Promise((resolve) => (timer = setTimeout(resolve, 1000)))]);
    clearTimeout(timer);
  }

  /** Returns the body if the request is whole and on disk. */
  async #store(surface: RecordedRequest["surface"], request: IncomingMessage, url: string) {
    this.hold(request.socket);
    const storing = readBody(request).then(({ bytes, complete, problem }) => {
      const stored = this.tape.store(surface, {
        line: `${request.method} ${url}`,
        headers: request.rawHeaders,
        body: bytes,
      });
      if (problem) this.tape.fail(problem);
      return stored && complete ? bytes : undefined;
    });
    this.#storing.add(storing);
    return storing.finally(() => this.#storing.delete(storing));
  }
}
