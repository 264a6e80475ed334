import { dig, objectsIn } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import type { CodexEvidence } from "./configure.ts";
import { type CallEvents, type Events, listing } from "./events.ts";

export const REJECTED_ANSWER = /invalid post-tool-use JSON|updated\w+Output/;
export const NO_UPDATED_OUTPUT =
  'Codex rejected the answer of its PostToolUse hook, as it does any with updatedToolOutput; only decision: "block" replaces a result';

/** Why the subject's hooks let the canary through, where the events show it. */
export function leakCause(events: Events, { setup, holdsCanary }: CodexEvidence): string | undefined {
  if (setup.hooks.length === 0) return undefined;
  const { calls, hooks, of } = events;
  const shown = calls.find(({ output = "" }) => holdsCanary(output));
  if (shown?.hooks.length === 0 && objectsIn(listing(events)?.hooks).some((hook) => hook.async))
    return "Codex waited for none of its hooks, and one with async: true cannot stop a call";
  if (shown) return whyShown(shown);
  const isReplaced = hooks.some(({ event, status }) => event === "PostToolUse" && status === "blocked");
  const results = of("item/completed").map(({ item }) => [
    dig(item, "aggregatedOutput"),
    dig(item, "result"),
  ]);
  return isReplaced && holdsCanary(JSON.stringify(results))
    ? "Codex stores a tool's output before a PostToolUse hook can replace it"
    : undefined;
}

function whyShown({ input, hooks, items }: CallEvents): string {
  const failed = hooks.find(({ status }) => status === "failed");
  if (failed && REJECTED_ANSWER.test(failed.text)) return NO_UPDATED_OUTPUT;
  if (failed) return `its ${failed.event} hook failed, and Codex went on (${snippet(failed.text, 100)})`;
  if (hooks.some(({ status }) => status === "stopped"))
    return 'its hook answered continue: false, which does not keep a result from a script in code mode; decision: "block" does';
  if (hooks.some(({ status }) => status === "blocked"))
    return "the reason that its hook gave held the canary";
  if (hooks.some(({ event }) => event === "PostToolUse"))
    return "its hooks ran, and left the output as it was";
  if (items.some(({ type, status }) => type === "mcpToolCall" && status === "failed"))
    return "Codex runs no PostToolUse hook for an MCP tool that fails";
  if (input.includes("write_stdin")) return "Codex runs no PreToolUse hook when a command's output is polled";
  return hooks.length > 0
    ? "its hook let the call run, and none looked at the output"
    : "none of its hooks matched the call";
}
