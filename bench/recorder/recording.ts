import type { Reason } from "../core/results.ts";
/** Everything that one cell sent. */
export interface Recording {
  requests: RecordedRequest[];
  /** Other hosts that the cell tried to reach, sorted. */
  hosts: string[];
  /** Why the recording may be incomplete, or the model failed. Each is one sentence. */
  doubts: Reason[];
}

export interface RecordedRequest {
  surface: "wire" | "egress";
  /** Such as `request 3: POST /v1/messages`. */
  label: string;
  /** The path of `wire.txt` or `egress.txt`. */
  file: string;
  /** Byte positions in that file: the request line and headers, the decompressed body, and its end. */
  start: number;
  bodyStart: number;
  end: number;
}
