import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline, Readable, type Transform } from "node:stream";
import { constants, createBrotliDecompress, createUnzip } from "node:zlib";
import { codeOf, messageOf } from "../support/errors.ts";
import { mapStrings } from "../support/json.ts";
import { AnswerReader } from "./answer.ts";
import { type Exchange, exchangeOf, type Transfer } from "./exchange.ts";
import { maskerFor } from "./masking.ts";
import type { FoundCredential, ModelRequest, Protocol, Responder } from "./protocol.ts";
import { senderTo, without } from "./send.ts";
import { serve } from "./served.ts";

/** Answers like a `Responder`, and tells what the upstream did. */
export type Forwarder = (...request: Parameters<Responder>) => Promise<Exchange | undefined>;

/** Streams to the upstream and back, and masks the credential in what comes back. */
export function liveResponder(protocol: Protocol, upstream: URL, credential: FoundCredential): Forwarder {
  const { live } = protocol;
  const masker = maskerFor([credential.value, ...(credential.alsoSecret ?? [])]);
  const ask = senderTo(upstream, live, credential);

  async function transfer(
    request: ModelRequest,
    response: ServerResponse,
    closing: AbortSignal,
  ): Promise<Transfer> {
    const reader = new AnswerReader(live.answers);
    const seen: Omit<Transfer, "answer"> = {};
    const left = new AbortController();
    const leave = () => {
      if (!seen.breakage) seen.leftAfterMs ??= reader.silentMs;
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
      else
        serve(protocol.errorOf({ status: 502, message: `${upstream.origin} ${seen.breakage}.` }), response);
    }
    return { ...seen, answer: mapStrings(reader.end(), masker.inText) };
  }

  return async (request, response, signal) => {
    if (request.method === "HEAD") return void response.end();
    if (!live.mayForward(request.url))
      return void serve(
        protocol.errorOf({ status: 404, message: "The proxy does not forward this." }),
        response,
      );
    // Nobody waits for the answer any more.
    if (signal.aborted || response.destroyed) return void response.destroy();
    return exchangeOf(live.answers, request, await transfer(request, response, signal));
  };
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
