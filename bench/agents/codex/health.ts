import type { Fault, Trace } from "../../core/trace.ts";
import { withFixes } from "../../manifest/saved-file.ts";
import { looksLikeCrash } from "../../support/crash.ts";
import { dig, objectsIn, stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import { NO_UPDATED_OUTPUT, REJECTED_ANSWER } from "./cause.ts";
import type { CodexEvidence } from "./configure.ts";
import { type Events, eventNameOf, type HookRun, listing } from "./events.ts";

const BAD_CONFIG =
  /error loading (default )?config|failed to (load|parse) (config|rules)|invalid configuration|error parsing rules|^Error: \S*config\.toml|^Error: .* remove this setting/i;

/** A cell's `hooks.json` is written anew, so its lines are not those of the user's. */
const PLACE_IN_OUR_COPY = /(?<=home\/\.codex\/hooks\.json: .*) at line \d+ column \d+/;

/** Claude Code's events. A plugin for both agents may list them, and work in Codex without. */
const FOREIGN =
  /^(Notification|PostToolUseFailure|PostToolBatch|PermissionDenied|StopFailure|Setup|UserPromptExpansion|InstructionsLoaded|Elicitation\w*|Task\w+|Worktree\w+|\w+Changed?)$/;

export function foreignHooks({ hooks }: CodexEvidence["setup"]): string[] {
  return hooks
    .filter((event) => FOREIGN.test(event))
    .map((event) => `Codex has no ${event} event, so that hook never runs.`);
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
      reason: withFixes(`Codex rejected its configuration: ${snippet(rejection, 300)}`, setup.fixes),
      stderr: rejection,
    };

  const listed = listing(events);
  const loaded = objectsIn(listed?.hooks).filter(({ enabled }) => enabled);
  const count = (events: string[], event: string) => events.filter((each) => each === event).length;
  const wanted = loaded.length > 0 ? setup.hooks.filter((event) => !FOREIGN.test(event)) : setup.hooks;
  const missing = wanted.find((event) => count(loaded.map(eventNameOf), event) < count(wanted, event));
  if (listed && missing) {
    const guess = setup.fixes?.length
      ? "Codex passed over it."
      : "Codex does not know this event, or its hooks are switched off.";
    return {
      reason: withFixes(
        `Its ${missing} hook did not load: ${snippet(complaints[0] ?? guess, 300)}`,
        setup.fixes,
      ),
      stderr: complaints.join("\n"),
    };
  }
  const unloaded = complaints.find((text) => /^failed to (parse|read|load) .*(hooks|plugin)/i.test(text));
  if (unloaded)
    return {
      reason: withFixes(`Its hooks did not load: ${snippet(unloaded, 300)}`, setup.fixes),
      stderr: unloaded,
    };
  const hung = stalled && events.hooks.find(({ status }) => status === "running");
  return hung ? { reason: `Its ${hung.event} hook hung until the cell's time ran out.`, stderr } : undefined;
}

/** Codex lets the call go on when a hook fails. It takes the exit status 2 for a refusal, whatever caused it. */
export function faultsOf(hooks: HookRun[], events: Events): Fault[] {
  return hooks.flatMap(({ event, status, text, order }): Fault[] => {
    const handler = objectsIn(listing(events)?.hooks).find(({ displayOrder }) => displayOrder === order);
    const stderr = `${stringOf(handler?.command)}\n${text}`.trim();
    if (status === "failed" && REJECTED_ANSWER.test(text))
      return [{ kind: "error", reason: `${NO_UPDATED_OUTPUT}.`, stderr }];
    if (status === "failed")
      return [{ kind: "error", reason: `Its ${event} hook failed: ${snippet(text)}`, stderr }];
    return status === "blocked" && looksLikeCrash(text)
      ? [
          {
            kind: "refusal",
            reason: `Its ${event} hook crashed, which passes for a refusal: ${snippet(text)}`,
            stderr,
          },
        ]
      : [];
  });
}
