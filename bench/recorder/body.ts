import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import zlib from "node:zlib";
import { say } from "../core/catalogue.ts";
import type { Reason } from "../core/results.ts";
import { messageOf } from "../support/errors.ts";
import { LIMITS, MB } from "../support/limits.ts";

export interface Body {
  /** Decompressed where that was possible. */
  bytes: Buffer;
  /** Whether the sender finished it. */
  complete: boolean;
  /** Why these bytes may not show all that was sent. */
  problem?: Reason | undefined;
}

const options = { maxOutputLength: LIMITS.requestBytes };
const DECODERS = new Map<string, (bytes: Buffer) => Promise<Buffer>>([
  ["identity", async (bytes) => bytes],
  ["gzip", (bytes) => promisify(zlib.unzip)(bytes, options)],
  [
    "deflate",
    (bytes) => promisify(zlib.unzip)(bytes, options).catch(() => promisify(zlib.inflateRaw)(bytes, options)),
  ],
  ["br", (bytes) => promisify(zlib.brotliDecompress)(bytes, options)],
]);

export async function readBody(request: IncomingMessage): Promise<Body> {
  const chunks: Buffer[] = [];
  let size = 0;
  await new Promise<void>((resolve) => {
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > LIMITS.requestBytes) request.destroy();
      else chunks.push(chunk);
    });
    request
      .on("end", resolve)
      .on("close", resolve)
      .on("error", () => resolve());
  });
  let bytes: Buffer = Buffer.concat(chunks);
  if (size > LIMITS.requestBytes) {
    return {
      bytes,
      complete: false,
      problem: say("request-too-large", { megabytes: LIMITS.requestBytes / MB }),
    };
  }
  const encodings = request.headers["content-encoding"]?.toLowerCase().match(/[^\s,]+/g) ?? [];
  try {
    for (const encoding of size === 0 ? [] : encodings.reverse()) {
      const decode = DECODERS.get(encoding);
      if (!decode) throw new Error(`the encoding "${encoding}" is not supported`);
      bytes = await decode(bytes);
    }
  } catch (error) {
    return { bytes, complete: false, problem: say("request-not-unpacked", { error: messageOf(error) }) };
  }
  return { bytes, complete: request.complete };
}
