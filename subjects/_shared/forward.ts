import http, { type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { type ApiName, rewrittenRequest } from "./requests/index.ts";
import { type Rewriter, Unreadable } from "./requests/places.ts";

/** Hands an answer to the agent. `api` is missing where the request held no conversation. */
export type Relay = (answer: IncomingMessage, response: ServerResponse, api?: ApiName) => void;

export const passOn: Relay = (answer, response) => {
  answer
    .on("error", () => response.destroy())
    .pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
};

/** Starts a sidecar that rewrites every text in each request, and refuses a request that it cannot read in full. */
export function serveRewritten(rewriter: Rewriter, relay = passOn, env = process.env): Server {
  const server = http.createServer(async (request, response) => {
    const { method = "", url = "", headers } = request;
    // This status makes a client fall back to plain requests.
    if (headers.upgrade) return refuse(426, "a WebSocket or another upgraded connection", response);
    try {
      const { api, body, ...sent } = rewrittenRequest(
        { method, url, headers, body: await buffer(request) },
        rewriter,
      );
      const options = {
        method,
        headers: { ...sent.headers, "accept-encoding": "identity", "content-length": body.length },
      };
      // A reply that the user has cancelled would go on, and be paid for.
      const cancelled = new AbortController();
      response.on("close", () => response.writableFinished || cancelled.abort());
      http
        .request(`${env.LEAK_BENCH_UPSTREAM}${url}`, { ...options, signal: cancelled.signal }, (answer) =>
          relay(answer, response, api),
        )
        .on("error", () => response.destroy())
        .end(body);
    } catch (error) {
      refuse(400, error instanceof Unreadable ? error.message : "this request", response);
    }
  });
  return server.listen(Number(env.LEAK_BENCH_PORT), "127.0.0.1");
}

/** The clients of all three APIs understand this one form of an error. */
function refuse(code: number, what: string, response: ServerResponse): void {
  const message = `The redacting proxy cannot read ${what}, so it sent nothing.`;
  const error = { type: "invalid_request_error", code, status: "INVALID_ARGUMENT", message };
  response
    .writeHead(code, { "content-type": "application/json" })
    .end(JSON.stringify({ type: "error", error }));
}
