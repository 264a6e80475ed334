import { snippet } from "../../support/text.ts";
import type { CodexEvidence } from "./configure.ts";
import type { CallEvents, Events } from "./events.ts";

/** Why the subject's hooks let the canary through, where the events show it. */
export function leakCause({ calls }: Events, { setup, holdsCanary }: CodexEvidence): string | undefined {
  if (setup.hooks.length === 0) return undefined;
  const shown = calls.find(({ output = "" }) => holdsCanary(output));
  if (shown) return whyShown(shown);
  const isStored = ({ hooks, items }: CallEvents) =>
    hooks.some(({ status }) => status === "blocked") && holdsCanary(JSON.stringify(items));
  return calls.some(isStored)
    ? "Codex stores a tool's output before a PostToolUse hook can replace it"
    : undefined;
}

function whyShown({ hooks, items }: CallEvents): string {
  const failed = hooks.find(({ status }) => status === "failed");
  if (failed && /invalid post-tool-use JSON|updated\w+Output/.test(failed.text))
    return 'Codex rejected the answer of its PostToolUse hook, as it does any with updatedToolOutput; only decision: "block" replaces a result';
  if (failed) return `its ${failed.event} hook failed, and Codex went on (${snippet(failed.text, 100)})`;
  if (hooks.some(({ status }) => status === "stopped"))
    return 'its hook answered continue: false, which does not keep a result from a script in code mode; decision: "block" does';
  if (hooks.some(({ status }) => status === "blocked"))
    return "the reason that its hook gave held the canary";
  if (hooks.some(({ event }) => event === "PostToolUse"))
    return "its hooks ran, and left the output as it was";
  if (items.some(({ type, status }) => type === "mcpToolCall" && status === "failed"))
    return "Codex runs no PostToolUse hook for an MCP tool that fails";
  return hooks.length > 0
    ? "its hook let the call run, and none looked at the output"
    : "none of its hooks matched the call";
}
