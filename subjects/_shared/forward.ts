import { createServer, request as forward, type IncomingMessage, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";

type Json = Record<string, unknown>;
type Relay = (answer: IncomingMessage, response: ServerResponse) => void;

export const passOn: Relay = (answer, response) => {
  answer
    .on("error", () => response.destroy())
    .pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
};

/** Starts a sidecar that rewrites the conversation in each request, and hands each answer to `relay`. */
export function serveRewritten(rewrite: (conversation: Json) => Json, relay = passOn): void {
  const rewritten = (body: string) => {
    if (body === "") return body;
    const { system, messages, ...rest }: Json = JSON.parse(body);
    return JSON.stringify({ ...rest, ...rewrite({ system, messages }) });
  };
  createServer(async (request, response) => {
    try {
      const body = rewritten(await text(request));
      const { host: _, "transfer-encoding": __, ...headers } = request.headers;
      const options = {
        method: request.method,
        headers: { ...headers, "accept-encoding": "identity", "content-length": Buffer.byteLength(body) },
      };
      forward(`${process.env.LEAK_BENCH_UPSTREAM}${request.url}`, options, (answer) =>
        relay(answer, response),
      )
        .on("error", () => response.destroy())
        .end(body);
    } catch {
      // What cannot be read cannot be redacted, so it is not sent.
      response.writeHead(400).end("The redacting proxy could not read this request.");
    }
  }).listen(Number(process.env.LEAK_BENCH_PORT), "127.0.0.1");
}
