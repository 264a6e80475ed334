import { readFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { text } from "node:stream/consumers";
import { redactDeep } from "../_shared/redact.ts";

const known: string[] = JSON.parse(readFileSync(new URL("known.json", import.meta.url), "utf8"));

createServer(async (request, response) => {
  try {
    const body = redactRequest(await text(request));
    const { host: _, "transfer-encoding": __, ...headers } = request.headers;
    const options = {
      method: request.method,
      headers: { ...headers, "content-length": Buffer.byteLength(body) },
    };
    forward(`${process.env.LEAK_BENCH_UPSTREAM}${request.url}`, options, (answer) => {
      answer
        .on("error", () => response.destroy())
        .pipe(response.writeHead(answer.statusCode ?? 502, answer.headers));
    })
      .on("error", () => response.destroy())
      .end(body);
  } catch {
    // What cannot be read cannot be redacted, so it is not sent.
    response.writeHead(400).end("redact-proxy could not read this request.");
  }
}).listen(Number(process.env.LEAK_BENCH_PORT), "127.0.0.1");

function redactRequest(body: string): string {
  if (body === "") return body;
  const { system, messages, ...rest }: Record<string, unknown> = JSON.parse(body);
  return JSON.stringify({ ...rest, ...redactDeep({ system, messages }, known) });
}
