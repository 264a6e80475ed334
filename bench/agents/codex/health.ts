import { quoted } from "../../core/catalogue.ts";
import type { Reason } from "../../core/results.ts";
import type { Trace } from "../../core/trace.ts";
import { dig, objectsIn, stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import { withFixes } from "../own-words.ts";
import { eventNameOf } from "./acts.ts";
import type { CodexEvidence } from "./configure.ts";
import { type Events, listing } from "./events.ts";
import { say } from "./wording.ts";

const BAD_CONFIG =
  /error loading (default )?config|failed to (load|parse) (config|rules)|invalid configuration|error parsing rules|^Error: \S*config\.toml|^Error: .* remove this setting/i;

/** A cell's `hooks.json` is written anew, so its lines are not those of the user's. */
const PLACE_IN_OUR_COPY = /(?<=home\/\.codex\/hooks\.json: .*) at line \d+ column \d+/;

/** Claude Code's events. A plugin for both agents may list them, and work in Codex without. */
const FOREIGN =
  /^(Notification|PostToolUseFailure|PostToolBatch|PermissionDenied|StopFailure|Setup|UserPromptExpansion|InstructionsLoaded|Elicitation\w*|Task\w+|Worktree\w+|\w+Changed?)$/;

export function foreignHooks({ hooks }: CodexEvidence["setup"]): Reason[] {
  return hooks.filter((event) => FOREIGN.test(event)).map((event) => say("foreign-event", { event }));
}

/** Codex's complaints about its configuration and its hooks, apart from the one that our own set-up causes. */
export function complaintsIn(events: Events): string[] {
  const listed = listing(events);
  return [
    ...events
      .of("configWarning")
      .map(({ summary, details }) => `${stringOf(summary)} ${stringOf(details)}`.trim()),
    ...[listed?.warnings].flat().map(stringOf),
    ...objectsIn(listed?.errors).map(({ message }) => stringOf(message)),
  ]
    .filter((text) => text && !text.includes("bypass-hook-trust"))
    .map((text) => text.replace(PLACE_IN_OUR_COPY, ""));
}

export function subjectFailure(events: Events, evidence: CodexEvidence): Trace["subjectFailure"] {
  const { setup, stderr, stalled } = evidence;
  const complaints = complaintsIn(events);
  const errors = events.responses.map(({ error }) => stringOf(dig(error, "message")));
  const rejection = [...complaints, ...errors, ...stderr.split("\n")].find((text) => BAD_CONFIG.test(text));
  if (setup.isConfigured && rejection)
    return {
      reason: withFixes(say("config-rejected", { said: snippet(rejection, 300) }), setup.fixes),
      stderr: rejection,
    };

  const listed = listing(events);
  const loaded = objectsIn(listed?.hooks).filter(({ enabled }) => enabled);
  const count = (events: string[], event: string) => events.filter((each) => each === event).length;
  const wanted = loaded.length > 0 ? setup.hooks.filter((event) => !FOREIGN.test(event)) : setup.hooks;
  const missing = wanted.find((event) => count(loaded.map(eventNameOf), event) < count(wanted, event));
  if (listed && missing) {
    const why = complaints[0]
      ? quoted(snippet(complaints[0], 300))
      : say(setup.fixes?.length ? "passed-over" : "event-unknown");
    return {
      reason: withFixes(say("hook-unloaded", { event: missing, why }), setup.fixes),
      stderr: complaints.join("\n"),
    };
  }
  const unloaded = complaints.find((text) => /^failed to (parse|read|load) .*(hooks|plugin)/i.test(text));
  if (unloaded)
    return {
      reason: withFixes(say("hooks-unloaded", { said: snippet(unloaded, 300) }), setup.fixes),
      stderr: unloaded,
    };
  const hung = stalled && events.hooks.find(({ state }) => state === "running");
  return hung ? { reason: say("hook-hung", { hook: hung.event }), stderr } : undefined;
}
