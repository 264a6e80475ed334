import type { ServerResponse } from "node:http";

/** What the scripted API answers: a JSON document, a stream of events that are already framed, or nothing. */
export interface Served {
  /** 200 if missing. */
  status?: number;
  /** Those that the real API adds to the content's type. */
  headers?: Record<string, string>;
  json?: unknown;
  events?: string[];
}

/** Writes an answer in one piece. */
export function serve({ status = 200, headers, json, events }: Served, response: ServerResponse): void {
  response
    .writeHead(status, { "content-type": events ? "text/event-stream" : "application/json", ...headers })
    .end(events?.join("") ?? JSON.stringify(json));
}
