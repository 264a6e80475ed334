import type { Finding } from "../core/results.ts";
import type { RecordedRequest } from "../recorder/recording.ts";
import { LIMITS } from "../support/limits.ts";
import { readRange } from "./file.ts";
import type { ScanResults } from "./scan-results.ts";
import type { Scanner } from "./scanner.ts";
import { scanUnpacking } from "./unpack.ts";

/**
 * Scans each stored request whole: its line, headers and body, and whatever is packed inside them. The agent's own
 * telemetry is full of base64, which the scanner reads without guessing.
 */
export async function scanRequests(
  requests: RecordedRequest[],
  scanner: Scanner,
  scanResults: ScanResults,
  telemetryUrl?: RegExp,
) {
  for (const request of requests) {
    const isTelemetry = telemetryUrl?.test(request.label.split(" ").at(-1) ?? "");
    const scan = await scanUnpacking(bytesOf(request), scanner.upTo(1), LIMITS.requestBytes, !isTelemetry);
    scanResults.add(request.surface, request.label, scan);
  }
}

/** The texts that no request to the model held, as they are or inside a JSON string. */
export async function missingFromWire(requests: RecordedRequest[], texts: string[]): Promise<string[]> {
  let missing = texts;
  for (const request of requests.filter((each) => each.surface === "wire").reverse()) {
    if (missing.length === 0) break;
    const chunks: Buffer[] = [];
    for await (const chunk of bytesOf(request)) chunks.push(chunk);
    const body = plainJson(Buffer.concat(chunks).toString("utf8", request.bodyStart - request.start));
    missing = missing.filter((text) => !body.includes(JSON.stringify(text).slice(1, -1)));
  }
  return missing;
}

/** A sidecar may escape more characters than `JSON.stringify` does, which changes no text. */
function plainJson(body: string): string {
  try {
    return JSON.stringify(JSON.parse(body));
  } catch {
    return body;
  }
}

function bytesOf({ file, start, end }: RecordedRequest): AsyncIterable<Buffer> {
  return readRange(file, start, end);
}

/** The number of the request in which something was found. */
export function requestNumberOf({ location }: Finding): number {
  return Number(/^request (\d+)/.exec(location)?.[1]);
}
