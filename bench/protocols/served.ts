import type { ServerResponse } from "node:http";

/** What the scripted API answers: a JSON document, a stream of events that are already framed, or nothing. */
export interface Served {
  /** 200 if missing. */
  status?: number;
  /** Those that the real API adds to the content's type. */
  headers?: Record<string, string>;
  json?: unknown;
  events?: string[];
  /** How the real API compresses such an answer. It takes the first that the client accepts. */
  encodings?: ("br" | "gzip")[];
}

/** Writes an answer in one piece. */
export function serve(served: Served, response: ServerResponse): void {
  response.writeHead(served.status ?? 200, headersOf(served)).end(partsOf(served).join(""));
}

export function headersOf({ headers, events }: Served): Record<string, string> {
  return { "content-type": events ? "text/event-stream" : "application/json", ...headers };
}

/** The events, or the one document. */
export function partsOf({ json, events }: Served): string[] {
  return events ?? (json === undefined ? [] : [JSON.stringify(json)]);
}
