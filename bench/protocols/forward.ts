import { once } from "node:events";
import {
  type Agent as HttpAgent,
  request as httpRequest,
  type IncomingHttpHeaders,
  type IncomingMessage,
  type ServerResponse,
} from "node:http";
import { request as httpsRequest } from "node:https";
import { pipeline, Readable, type Transform } from "node:stream";
import { constants, createBrotliDecompress, createUnzip } from "node:zlib";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import { codeOf, messageOf, UsageError } from "../support/errors.ts";
import { mapStrings } from "../support/json.ts";
import { AnswerReader } from "./answer.ts";
import { type Exchange, exchangeOf, type Transfer } from "./exchange.ts";
import { maskerFor } from "./masking.ts";
import type { FoundCredential, ModelRequest, Protocol, Responder } from "./protocol.ts";
import { upstreamPaths } from "./upstream-paths.ts";

const HOP_HEADERS = ["connection", "keep-alive", "transfer-encoding", "te", "upgrade", "content-length"];
const REPLACED = ["host", "proxy-authorization", "content-encoding", "accept-encoding"];

/** With these, a server says that it has no such path. */
const NOT_HERE = [403, 404, 405];

/** Answers like a `Responder`, and tells what the upstream did. */
export type Forwarder = (...request: Parameters<Responder>) => Promise<Exchange | undefined>;

/** Streams to the upstream and back, with the real credential for the dummy. It follows no redirect. */
export function liveResponder(protocol: Protocol, upstream: URL, credential: FoundCredential): Forwarder {
  const { live } = protocol;
  const masker = maskerFor([credential.value, ...(credential.alsoSecret ?? [])]);
  const agent = proxyFor(upstream);
  const send = upstream.protocol === "https:" ? httpsRequest : httpRequest;
  /** Which of the paths the upstream has been seen to serve. */
  let served: number | undefined;

  async function ask({ method, url, headers, body }: ModelRequest, signal: AbortSignal) {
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
    const other = served === undefined ? paths[1] : undefined;
    const first = await askAt(paths[served ?? 0] ?? paths[0]);
    if (!other || first.statusCode !== 404) return first;
    const second = await askAt(other);
    const isHere = !NOT_HERE.includes(second.statusCode ?? 0);
    if (second.statusCode === 200 && method === "POST") served = 1;
    (isHere ? first : second).resume();
    return isHere ? second : first;
  }

  async function transfer(
    request: ModelRequest,
    response: ServerResponse,
    closing: AbortSignal,
  ): Promise<Transfer> {
    const reader = new AnswerReader(live.answers);
    const seen: Omit<Transfer, "answer"> = {};
    const left = new AbortController();
    let heardAt = performance.now();
    const leave = () => {
      if (!seen.breakage) seen.leftAfterMs ??= performance.now() - heardAt;
      left.abort();
    };
    response.once("close", leave);
    closing.addEventListener("abort", leave);

    /** What came before a cut is still read and passed on. */
    async function* untilCut(answer: IncomingMessage): AsyncGenerator<Buffer> {
      try {
        yield* answer;
      } catch {
        if (!left.signal.aborted) seen.breakage = "cut the connection during its reply";
      }
    }

    try {
      const answer = await ask(request, left.signal);
      seen.status = answer.statusCode;
      // An upstream may compress although it was asked not to, and only what can be read can be masked.
      const decoders = decodersFor(answer);
      if (decoders) {
        const fields = mapStrings(without(answer.headers, ["location", "content-encoding"]), masker.inText);
        response.writeHead(answer.statusCode ?? 502, fields).flushHeaders();
        const body = decoders.reduce<Readable>(
          (source, decoder) => pipeline(source, decoder, () => {}),
          Readable.from(untilCut(answer)),
        );
        for await (const chunk of masker.inStream(body)) {
          heardAt = performance.now();
          reader.feed(chunk);
          if (!response.write(chunk)) await once(response, "drain", { signal: left.signal });
        }
      } else seen.breakage = "answered in an encoding that the proxy cannot read";
    } catch (error) {
      if (!left.signal.aborted) {
        seen.wasUnreachable = !seen.status && codeOf(error) !== "ECONNRESET";
        const what = seen.status
          ? "sent a reply that cannot be read"
          : seen.wasUnreachable
            ? "cannot be reached"
            : "gave no answer";
        seen.breakage ??= `${what}: ${messageOf(error)}`;
      }
    }
    response.off("close", leave);
    closing.removeEventListener("abort", leave);

    if (!seen.breakage && !left.signal.aborted) response.end();
    else {
      left.abort();
      // A cut stream stays cut, and the agent decides whether to try again.
      if (response.headersSent || !seen.breakage) response.destroy();
      else protocol.fail(502, `${upstream.origin} ${seen.breakage}.`, response);
    }
    return { ...seen, answer: mapStrings(reader.end(), masker.inText) };
  }

  return async (request, response, signal) => {
    if (request.method === "HEAD") return void response.end();
    if (!live.mayForward(request.url))
      return void protocol.fail(404, "The proxy does not forward this.", response);
    // Nobody waits for the answer any more.
    if (signal.aborted || response.destroyed) return void response.destroy();
    return exchangeOf(live.answers, request, await transfer(request, response, signal));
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

/** A stream that was cut gives up what it holds, and no error. */
const unzip = () => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
const DECODERS = new Map<string, () => Transform>([
  ["gzip", unzip],
  ["x-gzip", unzip],
  ["deflate", unzip],
  ["br", () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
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
