import { once } from "node:events";
import { request as httpRequest, type IncomingHttpHeaders, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { pipeline } from "node:stream/promises";
import { messageOf, UsageError } from "../support/errors.ts";
import type { Credential, Protocol, Responder } from "./protocol.ts";

const HOP_HEADERS = ["connection", "keep-alive", "transfer-encoding", "te", "upgrade", "content-length"];
const REPLACED = ["host", "proxy-authorization", "content-encoding", "accept-encoding"];

export function parseUpstream(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search) return url;
  throw new UsageError(
    `--upstream takes an http or https URL without a user or a query, such as https://gateway.example.`,
  );
}

/** Streams to the upstream and back, with the real credential for the dummy. It follows no redirect. */
export function liveResponder(protocol: Protocol, upstream: URL, credential: Credential): Responder {
  const { live } = protocol;
  const send = upstream.protocol === "https:" ? httpsRequest : httpRequest;

  return async ({ method, url, headers, body }, response, signal) => {
    if (method === "HEAD") return void response.end();
    if (!live.mayForward(url)) return protocol.fail(404, "leak-bench does not forward this.", response);
    const request = send(upstream, {
      method,
      path: upstream.pathname.replace(/\/$/, "") + url,
      headers: {
        ...without(headers, [...REPLACED, ...live.credentialHeaders]),
        ...live.headersFor(credential),
        "accept-encoding": "identity",
        "content-length": body.length,
      },
      signal,
    });
    request.on("error", () => request.destroy()).end(body);
    response.once("close", () => response.writableFinished || request.destroy());

    let answer: IncomingMessage;
    try {
      [answer] = (await once(request, "response")) as [IncomingMessage];
    } catch (error) {
      return protocol.fail(502, `${upstream.origin} cannot be reached: ${messageOf(error)}`, response);
    }
    const fields = JSON.stringify(without(answer.headers, ["location"])).replaceAll(
      credential.value,
      "[masked]",
    );
    response.writeHead(answer.statusCode ?? 502, JSON.parse(fields) as IncomingHttpHeaders).flushHeaders();
    // A cut stream stays cut, and the agent decides whether to try again.
    await pipeline(answer, masking(credential.value), response).catch(() => response.destroy());
  };
}

function without(headers: IncomingHttpHeaders, names: string[]): IncomingHttpHeaders {
  return Object.fromEntries(
    Object.entries(headers).filter(([name]) => ![...names, ...HOP_HEADERS].includes(name)),
  );
}

/** Some gateways quote the credential in an error. Only bytes that could be its start are held back. */
function masking(secret: string) {
  return async function* (chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let held = "";
    for await (const chunk of chunks) {
      const text = (held + chunk.toString("latin1")).replaceAll(secret, "[masked]");
      let cut = Math.max(0, text.length - secret.length + 1);
      while (!secret.startsWith(text.slice(cut))) cut++;
      held = text.slice(cut);
      yield Buffer.from(text.slice(0, cut), "latin1");
    }
    yield Buffer.from(held, "latin1");
  };
}

/**
 * What the agent holds instead. OAuth needs other headers than a key, so it must be of the real one's kind. It is
 * short and plain, or a filter would react to it and get credit for that.
 */
export function dummyCredential(kind: Credential["kind"]): Credential {
  return { kind, value: "no-key" };
}
