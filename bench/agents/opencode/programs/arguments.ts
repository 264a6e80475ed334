import { appendFileSync } from "node:fs";
import { join } from "node:path";

/** Tells one process from the next, which in a container may have the same id. */
const START = performance.timeOrigin;

/** Notes a hook's arguments as they are on one side of the subject's plugins. `id` is that of the call, if any. */
export function noteArguments(
  harness: string,
  side: string,
  hook: string,
  args: unknown[],
  id?: string,
): void {
  const write = (fields: object) =>
    appendFileSync(
      join(harness, "hook-inputs.jsonl"),
      `${JSON.stringify({ process: START, side, hook, id, ...fields })}\n`,
    );
  try {
    write({ args });
  } catch {
    // A plugin may have put in what JSON cannot hold, and OpenCode must go on as it would.
    write({ isUnknown: true });
  }
}
