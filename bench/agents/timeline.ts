import type { Story } from "../core/results.ts";

type TimelineEntry = Story["timeline"][number];

export function timelineEntry(kind: TimelineEntry["kind"], title: string, text: string): TimelineEntry {
  return { kind, title, text };
}
