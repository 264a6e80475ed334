import type { TimelineEntry } from "../core/trace.ts";

export function timelineEntry(
  kind: TimelineEntry["kind"],
  title: string,
  text: string,
  more: Pick<TimelineEntry, "input" | "callId" | "original"> = {},
): TimelineEntry {
  return { kind, title, text, ...more };
}

/** Entries that belong together, and where the agent's events put them. */
export interface Placed {
  at: number;
  entries: TimelineEntry[];
}

/** `starts` has the place of each turn that began. */
export function placedPrompts(prompts: string[], starts: number[]): Placed[] {
  return prompts.map((prompt, turn) => ({
    at: turn === 0 ? -1 : (starts[turn] ?? Number.MAX_SAFE_INTEGER),
    entries: [timelineEntry("prompt", "Prompt", prompt)],
  }));
}

export function inOrder(placed: Placed[]): TimelineEntry[] {
  return placed.toSorted((a, b) => a.at - b.at).flatMap(({ entries }) => entries);
}
