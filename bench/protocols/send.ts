import { once } from "node:events";
import {
  type Agent as HttpAgent,
  request as httpRequest,
  type IncomingHttpHeaders,
  type IncomingMessage,
} from "node:http";
import { request as httpsRequest } from "node:https";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import { UsageError } from "../support/errors.ts";
import type { FoundCredential, LiveAccess, ModelRequest } from "./protocol.ts";
import { upstreamPaths } from "./upstream-paths.ts";

const HOP_HEADERS = ["connection", "keep-alive", "transfer-encoding", "te", "upgrade", "content-length"];
const REPLACED = ["host", "proxy-authorization", "content-encoding", "accept-encoding"];

/** Sends requests to the upstream, with the real credential for the dummy. It follows no redirect. */
export function senderTo(
  upstream: URL,
  live: LiveAccess,
  credential: FoundCredential,
): (request: ModelRequest, signal: AbortSignal) => Promise<IncomingMessage> {
  const agent = proxyFor(upstream);
  const send = upstream.protocol === "https:" ? httpsRequest : httpRequest;
  /** Which of the paths the upstream has been seen to serve. */
  let served: number | undefined;

  return async ({ method, url, headers, body }, signal) => {
    const askAt = async (path: string) => {
      const request = send(upstream, {
        method,
        agent,
        path,
        headers: {
          ...without(headers, [...REPLACED, ...live.credentialHeaders]),
          ...credential.headers,
          "accept-encoding": "identity",
          "content-length": body.length,
        },
        signal,
      });
      request.on("error", () => request.destroy()).end(body);
      return ((await once(request, "response")) as [IncomingMessage])[0];
    };
    const paths = upstreamPaths(upstream, url, live, process.env);
    const isKnown = served !== undefined;
    const first = await askAt(paths[served ?? 0] ?? paths[0]);
    if (first.statusCode === 200 && method === "POST") served ??= 0;
    if (first.statusCode !== 404 || isKnown || !paths[1]) return first;
    const second = await askAt(paths[1]);
    if (isNoApi(second)) {
      second.resume();
      return first;
    }
    if (second.statusCode === 200 && method === "POST") served = 1;
    first.resume();
    return second;
  };
}

/** A gateway turns an unknown path away, or answers it with its own web page. */
function isNoApi({ statusCode = 0, headers }: IncomingMessage): boolean {
  return [403, 404, 405].includes(statusCode) || /html/.test(headers["content-type"] ?? "");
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

export function without(headers: IncomingHttpHeaders, names: string[]): IncomingHttpHeaders {
  return Object.fromEntries(
    Object.entries(headers).filter(([name]) => ![...names, ...HOP_HEADERS].includes(name)),
  );
}
