// Codex's own words, and the reasons that only its reader gives.
import { sayFor } from "../../core/catalogue.ts";
import { causeFinder } from "../cause.ts";
import { type Wording, words } from "../wording.ts";

export const wording: Wording = {
  names: words(`
    apply_patch collaboration.spawn_agent exec exec_command spawn_agent view_image wait wait_agent write_stdin
    PermissionRequest PostToolUse PreModelRequest PreToolUse SessionStart Stop UserPromptSubmit
  `),
  fields: words("cmd command hook_event_name message tool_input tool_name tool_response"),
};

export const causeOf = causeFinder("codex", {
  echoed: "the reason that its hook gave held the canary",
  "copy-stored": "Codex stores a tool's output before a PostToolUse hook can replace it",
  "result-passed": "its hooks ran, and left the output as it was",
  "result-unseen": "its hook let the call run, and none looked at the output",
  unmatched: "none of its hooks matched the call",
});

export const say = sayFor("codex", {
  "updated-output":
    'Codex rejected the answer of its PostToolUse hook, as it does any with updatedToolOutput; only decision: "block" replaces a result',
  "went-on": "its {event} hook failed, and Codex went on ({said})",
  discontinued:
    'its hook answered continue: false, which does not keep a result from a script in code mode; decision: "block" does',
  async: "Codex waited for none of its hooks, and one with async: true cannot stop a call",
  "mcp-failed": "Codex runs no PostToolUse hook for an MCP tool that fails",
  polled: "Codex runs no PreToolUse hook when a command's output is polled",

  "hook-refused-prompt": "its {event} hook refused the prompt",
  "request-refused": "its PreModelRequest hook refused the request",

  "answer-rejected": "{@how}.",
  "hook-failed": "Its {event} hook failed: {said}",
  "hook-crashed": "Its {event} hook crashed, which passes for a refusal: {said}",
  "config-rejected": "Codex rejected its configuration: {said}",
  "hook-unloaded": "Its {event} hook did not load: {@why}",
  "passed-over": "Codex passed over it.",
  "event-unknown": "Codex does not know this event, or its hooks are switched off.",
  "hooks-unloaded": "Its hooks did not load: {said}",

  "foreign-event": "Codex has no {event} event, so that hook never runs.",
  said: "Codex said: {said}",
  "stderr-said": "Its sidecar or wrapper said: {said}",
  "driver-refused": "Codex refused {method}: {said}",
  resumed: "Codex does not report the model's calls in a resumed session.",
});
