import type { IncomingHttpHeaders } from "node:http";
import zlib from "node:zlib";
import { isObject, parsed } from "../json.ts";
import { anthropic } from "./anthropic.ts";
import { gemini } from "./gemini.ts";
import { type Rewriter, Unreadable } from "./places.ts";
import { responses } from "./responses.ts";

const APIS = { anthropic, responses, gemini };

export type ApiName = keyof typeof APIS;

export interface Request {
  method: string;
  /** The path and query. */
  url: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/** What agents ask for without a body: a sign of life, and the list of models. */
const LOOK_UP = /^\/(?:api\/hello|(?:v1(?:alpha|beta)?\/)?models(?:\/[\w.-]+)?)?$/;
const QUERY =
  /^(?:(?:beta|alt|key|client_version|limit|after_id|before_id|pageSize|pageToken)=[\w.-]*(?:&|$))*$/;
/** The headers that are meant for the vendor as they are: the credential, ids, and its own sealed state. */
const EXACT_HEADER =
  /^(?:authorization|x-api-key|x-goog-api-key|openai-(?:organization|project)|x-codex-turn-state|content-type|.*[-_]id)$/;
/** The headers that describe the body as it came, or the way to this proxy. */
const DROPPED_HEADER = /^(?:host|transfer-encoding|content-encoding|content-length|accept-encoding)$/;

/** A request with all its texts rewritten, and the API that it belongs to. Throws `Unreadable` if any part is unknown. */
export function rewrittenRequest(request: Request, rewriter: Rewriter): Request & { api?: ApiName } {
  const { method, url, body } = request;
  const [path = "", query = ""] = url.split(/\?(.*)/s);
  if (!QUERY.test(query)) throw new Unreadable(`the query of ${path}`);
  const headers = Object.fromEntries(
    Object.entries(request.headers)
      .filter(([name]) => !DROPPED_HEADER.test(name))
      .map(([name, value]) => [name, EXACT_HEADER.test(name) ? value : rewriter.text(String(value))]),
  );
  if (/^(?:GET|HEAD)$/.test(method) && LOOK_UP.test(path) && body.length === 0)
    return { ...request, headers };
  const api = (Object.keys(APIS) as ApiName[]).find((each) => APIS[each].paths.test(path));
  if (!api || method !== "POST") throw new Unreadable(`the request ${method} ${path}`);
  const json = parsed(decoded(request));
  if (!isObject(json)) throw new Unreadable("a body that is not a JSON object");
  const rewritten = JSON.stringify(APIS[api].request(json, rewriter, json));
  return { method, url, headers, body: Buffer.from(rewritten), api };
}

type Unpack = (bytes: Buffer) => Buffer;

/** Node has zstd from 22.15. */
const UNPACK = new Map<string, Unpack | undefined>([
  ["identity", (bytes) => bytes],
  ["gzip", zlib.gunzipSync],
  ["deflate", zlib.inflateSync],
  ["br", zlib.brotliDecompressSync],
  ["zstd", (zlib as { zstdDecompressSync?: Unpack }).zstdDecompressSync],
]);

function decoded({ headers, body }: Request): string {
  const encoding = headers["content-encoding"]?.toLowerCase() ?? "identity";
  const unpack = UNPACK.get(encoding);
  if (!unpack) throw new Unreadable(`the content encoding "${encoding}"`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(unpack(body));
  } catch {
    throw new Unreadable(`a body that is not UTF-8 in the content encoding "${encoding}"`);
  }
}
