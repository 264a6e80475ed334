import { once } from "node:events";
import {
  type Agent as HttpAgent,
  request as httpRequest,
  type IncomingHttpHeaders,
  type IncomingMessage,
} from "node:http";
import { request as httpsRequest } from "node:https";
import { Duplex, type Transform } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import { messageOf, UsageError } from "../support/errors.ts";
import { mapStrings } from "../support/json.ts";
import { maskerFor } from "./masking.ts";
import type { FoundCredential, Protocol, Responder } from "./protocol.ts";

const HOP_HEADERS = ["connection", "keep-alive", "transfer-encoding", "te", "upgrade", "content-length"];
const REPLACED = ["host", "proxy-authorization", "content-encoding", "accept-encoding"];

/** Streams to the upstream and back, with the real credential for the dummy. It follows no redirect. */
export function liveResponder(protocol: Protocol, upstream: URL, credential: FoundCredential): Responder {
  const { live } = protocol;
  const masker = maskerFor([credential.value, ...(credential.alsoSecret ?? [])]);
  const agent = proxyFor(upstream);
  const send = upstream.protocol === "https:" ? httpsRequest : httpRequest;

  return async ({ method, url, headers, body }, response, signal) => {
    if (method === "HEAD") return void response.end();
    if (!live.mayForward(url)) return protocol.fail(404, "The proxy does not forward this.", response);
    const request = send(upstream, {
      method,
      agent,
      path: upstream.pathname.replace(/\/$/, "") + url,
      headers: {
        ...without(headers, [...REPLACED, ...live.credentialHeaders]),
        ...credential.headers,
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
    // An upstream may compress although it was asked not to, and only what can be read can be masked.
    const decoders = decodersFor(answer);
    if (!decoders) {
      answer.destroy();
      return protocol.fail(
        502,
        `${upstream.origin} answered in an encoding that the proxy cannot read.`,
        response,
      );
    }
    const fields = mapStrings(without(answer.headers, ["location", "content-encoding"]), masker.inText);
    response.writeHead(answer.statusCode ?? 502, fields).flushHeaders();
    // A cut stream stays cut, and the agent decides whether to try again.
    await pipeline([answer, ...decoders, Duplex.from(masker.inStream), response]).catch(() =>
      response.destroy(),
    );
  };
}

/** The user's own proxy, by `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`. */
function proxyFor(upstream: URL): HttpAgent | undefined {
  const proxy = getProxyForUrl(upstream.href);
  // A SOCKS proxy in `ALL_PROXY` is meant for programs that speak it.
  if (!proxy || (proxy.startsWith("socks") && proxy === (process.env.all_proxy || process.env.ALL_PROXY)))
    return undefined;
  // The message leaves the value out, since it may hold a password.
  if (!/^https?:/.test(proxy) || !URL.canParse(proxy))
    throw new UsageError(
      `Your proxy for ${upstream.origin} is no http or https URL. Check HTTPS_PROXY and HTTP_PROXY.`,
    );
  return upstream.protocol === "https:" ? new HttpsProxyAgent(proxy) : new HttpProxyAgent(proxy);
}

const DECODERS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

function decodersFor({ headers }: IncomingMessage): Transform[] | undefined {
  const encodings =
    `${headers["content-encoding"] ?? ""},${headers["transfer-encoding"] ?? ""}`
      .toLowerCase()
      .match(/[^\s,]+/g) ?? [];
  const applied = encodings.filter((each) => each !== "identity" && each !== "chunked").reverse();
  const decoders = applied.flatMap((each) => DECODERS.get(each)?.() ?? []);
  return decoders.length === applied.length ? decoders : undefined;
}

function without(headers: IncomingHttpHeaders, names: string[]): IncomingHttpHeaders {
  return Object.fromEntries(
    Object.entries(headers).filter(([name]) => ![...names, ...HOP_HEADERS].includes(name)),
  );
}
