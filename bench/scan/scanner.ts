import type { Finding } from "../core/results.ts";
import type { Marker } from "../plant/canary.ts";
import { type Measure, measureOf } from "./measure.ts";
import { type Hit, searchFor } from "./needles.ts";
import { searchForPieces } from "./pieces.ts";
import { type View, viewsOf } from "./views.ts";

export type Match = Pick<Finding, "offset" | "form" | "excerpt">;

export interface Scan {
  /** The first few places where the canary is. */
  matches: Match[];
  /** The number of all such places. */
  count: number;
  /** Whether the witness is there. */
  witnessed: boolean;
  /** Parts of the secret that are no leak where they stand, but may become one with others. */
  pieces?: Pieces | undefined;
  /** Why some of the data could not be read, such as `it holds zstd data`. */
  doubts?: string[] | undefined;
}

export interface Pieces {
  /** The positions in the secret of the characters that were seen. */
  places: Set<number>;
  /** Where the first of them are. */
  match: Match;
  measure: Measure;
}

export interface Scanner {
  scan(data: Buffer | string): Scan;
  /** Gives the same result wherever the chunks are cut, in memory that does not grow with their total. */
  scanStream(chunks: AsyncIterable<Buffer> | Iterable<Buffer>): Promise<Scan>;
  /** Whether the canary is in the data. */
  holds(data: Buffer | string): boolean;
  /** A quicker scanner, which no longer looks for pieces once it has `enough` findings in the data. */
  upTo(enough: number): Scanner;
}

export const KEPT = 5;
/** With this many findings in the data, pieces can change nothing. */
const PLENTY = 64;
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
  const measure = measureOf(canary);
  const findPieces = searchForPieces(canary, measure);

  function begin(enough: number) {
    const result: Scan = { matches: [], count: 0, witnessed: false };
    let pending: Buffer = Buffer.alloc(0);
    let base = 0;
    let lead = 0;

    /** Reports what starts in `data` between `lead` and `until`. The rest is context. */
    function search(data: Buffer, until: number) {
      // A view that shows just what a plainer one showed adds nothing, and its positions are costly to work out.
      const shown = new Set<string>();
      const { views, readable } = viewsOf(data);
      const hitsIn = new Map(views.filter(({ within }) => !within).map((view) => [view, find(view.bytes)]));
      const spans = views.flatMap((view) => {
        if (view.within && hitsIn.get(view.within)?.[0]?.length === 0) return [];
        const [hits = [], witnesses = []] = hitsIn.get(view) ?? find(view.bytes);
        result.witnessed ||= witnesses.length > 0;
        const sight = hits.map(({ start, end }) => view.bytes.toString("latin1", start, end)).join("\0");
        if (shown.has(sight)) return [];
        shown.add(sight);
        return hits.map((hit) => spanOf(hit, view, canary));
      });
      const found = distinct(spans);
      const isDue = ({ start }: Span) => start >= lead && start < until;
      const matchOf = (span: Span) => ({
        offset: base + span.start,
        form: span.form,
        excerpt: excerptOf(span, data),
      });
      const sightings = result.count + found.filter(isDue).length < enough ? findPieces(readable.bytes) : [];
      for (const { start, end, places, isMost } of sightings) {
        const span = { start: readable.origin(start), end: readable.origin(end - 1) + 1, form: "pieces" };
        if (found.some((other) => other.start < span.end && span.start < other.end)) continue;
        if (isMost) found.push(span);
        else if (isDue(span))
          result.pieces = addPieces(result.pieces, { places, match: matchOf(span), measure });
      }
      for (const span of found.filter(isDue).sort((a, b) => a.start - b.start)) {
        if (++result.count <= KEPT) result.matches.push(matchOf(span));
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
        return settlePieces(result);
      },
    };
  }

  function scanWhole(data: Buffer | string, enough: number): Scan {
    const scan = begin(enough);
    scan.push(typeof data === "string" ? Buffer.from(data) : data);
    return scan.end();
  }

  function upTo(enough: number): Scanner {
    return {
      scan: (data) => scanWhole(data, enough),
      async scanStream(chunks) {
        const scan = begin(enough);
        for await (const chunk of chunks) scan.push(chunk);
        return scan.end();
      },
      holds: (data) => scanWhole(data, 1).count > 0,
      upTo,
    };
  }
  return upTo(PLENTY);
}

export function addPieces(earlier: Pieces | undefined, later: Pieces): Pieces {
  return earlier ? { ...earlier, places: new Set([...earlier.places, ...later.places]) } : later;
}

/** Pieces that come to more than half are one finding, in data that has no other. */
export function settlePieces(scan: Scan): Scan {
  const { pieces, count } = scan;
  if (count > 0 || !pieces?.measure.isMost(pieces.places)) return scan;
  return { ...scan, matches: [pieces.match], count: 1 };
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
