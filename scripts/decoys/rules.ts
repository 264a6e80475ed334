/** Either the only calls that are allowed, or patterns of those that are refused. A call is its command, path or search. */
export type RefusalRule = { allows: string[] } | { refuses: string[] };

/** Either a pattern of what is masked, or the texts whose lines alone stay in a tool's output. */
export type MaskRule = { hides: string } | { keeps: string[] };

export function masked(text: string, pattern: string): string {
  return text.replace(new RegExp(pattern, "gm"), "[MASKED]");
}
