import { createServer, type ServerHttp2Stream } from "node:http2";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import type { Contact } from "../../recorder/contact.ts";
import { bridge } from "../../support/bridge.ts";
import { isObject, parseJson } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import { NO_LOSSES } from "../../system/leftovers.ts";
import type { SandboxProcess } from "../sandbox.ts";
import type { Answer, CallName, RunSpec, SupervisorCalls } from "./calls.ts";
import type { RunningContainer } from "./container.ts";
import { promptly } from "./dial.ts";

export const SUPERVISOR_FILE = "/opt/work-cells/supervisor.mjs";

/** The harness's end of the supervisor in one container, which runs one process at a time. */
export class Supervisor {
  /** Gets each contact that the running process makes. */
  accept: (contact: Contact) => void = () => undefined;
  /** The version of the container's Node. */
  nodeVersion = "";
  /** False once the container is gone, or a process may have left something in it. */
  isSound = true;
  /** Resolves when the supervisor takes calls. */
  readonly ready: Promise<void>;
  /** Resolves, with the cause, when the container or the engine is gone. */
  readonly lost: Promise<Error>;
  readonly #container: RunningContainer;
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #calls: ServerHttp2Stream | undefined;
  #lastId = 0;
  #streams: Record<"stdin" | "stdout" | "stderr", PassThrough> | undefined;

  constructor(container: RunningContainer) {
    this.#container = container;
    let printed = "";
    container.stderr.on("data", (chunk: Buffer) => {
      printed = (printed + chunk).slice(-2000);
    });
    const server = createServer({ maxSessionMemory: 256, settings: { initialWindowSize: 1024 * 1024 } });
    const broke = new Promise((resolve) => server.once("sessionError", resolve));
    this.lost = Promise.race([container.detached, broke]).then(() => {
      const error = new Error(`The cell's container stopped${printed && `: ${snippet(printed)}`}.`);
      this.isSound = false;
      for (const [id, take] of this.#waiting) take({ id, error: error.message });
      return error;
    });
    this.ready = new Promise((resolve, reject) => {
      void this.lost.then(reject);
      server.on("session", (session) => session.setLocalWindowSize(16 * 1024 * 1024));
      server.on("stream", (stream, headers) => {
        stream
          .on("error", () => stream.destroy())
          .respond({ ":status": 200 }, { endStream: headers[":path"] === "/stderr" });
        this.nodeVersion = String(headers["node-version"]);
        this.#route(String(headers[":path"]), stream);
        resolve();
      });
    });
    server.emit("connection", bridge(container.stdout, container.stdin));
  }

  async call<Name extends CallName>(
    name: Name,
    ...args: Parameters<SupervisorCalls[Name]>
  ): Promise<ReturnType<SupervisorCalls[Name]>> {
    if (!this.isSound) throw new Error("The cell's container stopped.");
    const id = ++this.#lastId;
    const answer = new Promise<Answer>((resolve) => this.#waiting.set(id, resolve));
    this.#calls?.write(`${JSON.stringify({ id, name, args })}\n`);
    const { result, error } = await answer;
    this.#waiting.delete(id);
    if (error !== undefined) throw new Error(error);
    return result as ReturnType<SupervisorCalls[Name]>;
  }

  spawn(spec: RunSpec): SandboxProcess {
    const streams = { stdin: new PassThrough(), stdout: new PassThrough(), stderr: new PassThrough() };
    this.#streams = streams;
    let isRunning = true;
    const ended = this.call("run", spec)
      .catch((error: unknown) => {
        this.abandon();
        streams.stdout.end();
        streams.stderr.end();
        throw error;
      })
      .finally(() => {
        isRunning = false;
        streams.stdin.end();
      });
    const exited = ended.then(({ status }) => status);
    exited.catch(() => undefined);
    return {
      ...streams,
      exited,
      losses: ended.then(
        ({ losses }) => losses,
        () => NO_LOSSES,
      ),
      commandLines: async () => (isRunning ? this.call("commandLines") : []),
      isBusy: async () => isRunning && this.call("isBusy"),
      [Symbol.asyncDispose]: async () => {
        if (isRunning) await promptly(this.call("kill").then(() => exited)).catch(() => this.abandon());
      },
    };
  }

  /** Hangs up, which ends the supervisor and so its container. */
  abandon(): void {
    this.isSound = false;
    this.#container.stdin.destroy();
  }

  #route(path: string, stream: ServerHttp2Stream): void {
    const output = path === "/stdio" ? this.#streams?.stdout : this.#streams?.stderr;
    if (path === "/connection") this.accept(stream);
    else if (path.startsWith("/direct/"))
      this.accept({
        kind: "direct",
        connection: stream,
        port: Number(path.split("/")[2]),
        destroy: () => stream.destroy(),
      });
    else if (path === "/calls") {
      this.#calls = stream;
      createInterface({ input: stream })
        .on("error", () => this.abandon())
        .on("line", (line) => {
          const message = parseJson(line);
          if (!isObject(message)) return;
          if (message.kind === "lookup")
            this.accept({ kind: "lookup", name: String(message.name), destroy() {} });
          else if (message.kind === "unrouted") this.accept({ kind: "unrouted", destroy() {} });
          else this.#waiting.get(Number(message.id))?.(message as Answer);
        });
    } else if (output) {
      stream.on("data", (chunk: Buffer) => output.writable && output.write(chunk));
      for (const event of ["end", "close"]) stream.once(event, () => output.end());
      if (path === "/stdio") this.#streams?.stdin.pipe(stream);
    }
  }
}
