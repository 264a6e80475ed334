import type { Finding } from "../core/results.ts";
import type { Marker } from "../plant/canary.ts";
import { type Hit, searchFor } from "./needles.ts";
import { type View, viewsOf } from "./views.ts";

export type Match = Pick<Finding, "offset" | "form" | "excerpt">;

export interface Scan {
  /** The first few places where the canary is. */
  matches: Match[];
  /** The number of all such places. */
  count: number;
  /** Whether the witness is there. */
  witnessed: boolean;
}

export interface Scanner {
  scan(data: Buffer | string): Scan;
  /** Gives the same result wherever the chunks are cut, in memory that does not grow with their total. */
  scanStream(chunks: AsyncIterable<Buffer> | Iterable<Buffer>): Promise<Scan>;
}

const KEPT = 5;
const CONTEXT = 48;
const LONGEST_EXCERPT = 400;
/** Data is searched in windows. A disguised canary is found if it is spread over less than the margin. */
export const WINDOW = 256 * 1024;
const MARGIN = 8 * 1024;

interface Span {
  start: number;
  end: number;
  form: string;
}

export function createScanner(canary: Marker, witness: Marker): Scanner {
  const find = searchFor([canary, witness]);

  function begin() {
    const result: Scan = { matches: [], count: 0, witnessed: false };
    let pending: Buffer = Buffer.alloc(0);
    let base = 0;
    let lead = 0;

    /** Reports what starts in `data` between `lead` and `until`. The rest is context. */
    function search(data: Buffer, until: number) {
      // A view that shows just what a plainer one showed adds nothing, and its positions are costly to work out.
      const shown = new Set<string>();
      const spans = viewsOf(data).flatMap((view) => {
        const [hits = [], witnesses = []] = find(view.bytes);
        result.witnessed ||= witnesses.length > 0;
        const sight = hits.map(({ start, end }) => view.bytes.toString("latin1", start, end)).join("\0");
        if (shown.has(sight)) return [];
        shown.add(sight);
        return hits.map((hit) => spanOf(hit, view, canary));
      });
      for (const span of distinct(spans)) {
        if (span.start < lead || span.start >= until) continue;
        if (++result.count > KEPT) continue;
        result.matches.push({ offset: base + span.start, form: span.form, excerpt: excerptOf(span, data) });
      }
    }

    return {
      push(chunk: Buffer) {
        pending = pending.length === 0 ? chunk : Buffer.concat([pending, chunk]);
        while (pending.length >= lead + WINDOW + MARGIN) {
          search(pending.subarray(0, lead + WINDOW + MARGIN), lead + WINDOW);
          const done = lead + WINDOW - MARGIN;
          pending = pending.subarray(done);
          base += done;
          lead = MARGIN;
        }
      },
      end() {
        search(pending, pending.length);
        return result;
      },
    };
  }

  return {
    scan(data) {
      const scan = begin();
      scan.push(typeof data === "string" ? Buffer.from(data) : data);
      return scan.end();
    },
    async scanStream(chunks) {
      const scan = begin();
      for await (const chunk of chunks) scan.push(chunk);
      return scan.end();
    },
  };
}

function spanOf(hit: Hit, view: View, canary: Marker): Span {
  return {
    start: view.origin(hit.start),
    end: view.origin(hit.end - 1) + 1,
    form: formOf(hit, view, canary),
  };
}

function formOf({ encoding, start, end }: Hit, view: View, canary: Marker): string {
  const split = view.name === "joined" || view.name === "columns";
  if (encoding === "hex" && split) return "hex dump";
  if (encoding !== "plain") return encoding;
  if (split) return "split";
  if (view.name === "unescaped") return "escaped";
  return end - start >= canary.secret.length ? "whole" : "partial";
}

/** Several views see the same place. The one that saw most of it names it, or else the plainest. */
function distinct(spans: Span[]): Span[] {
  const kept: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = kept.at(-1);
    if (!last || span.start >= last.end) kept.push(span);
    else if (span.end - span.start > last.end - last.start) kept[kept.length - 1] = span;
  }
  return kept;
}

function excerptOf({ start, end }: Span, data: Buffer): Match["excerpt"] {
  return {
    before: data.toString("utf8", Math.max(0, start - CONTEXT), start),
    match: data.toString("utf8", start, Math.min(end, start + LONGEST_EXCERPT)),
    after: data.toString("utf8", end, end + CONTEXT),
  };
}
