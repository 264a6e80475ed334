import { closest, distance } from "fastest-levenshtein";
import type { Fault, Trace } from "../../core/trace.ts";
import { withFixes } from "../../manifest/saved-file.ts";
import { looksLikeCrash } from "../../support/crash.ts";
import { stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import type { ClaudeEvidence } from "./configure.ts";
import type { Events } from "./events.ts";
import { asksModel, handlersFor, isAsync } from "./handlers.ts";
import type { HookRun } from "./hook-run.ts";
import { loadFault } from "./loaded.ts";
import { modFailure } from "./mods.ts";

const FILTER_EVENTS = ["PreToolUse", "PostToolUse", "PostToolUseFailure", "UserPromptSubmit"];

/** These come too late for the wire. Everyday settings play a sound or send a message there, which no sandbox can do. */
export const LATE =
  /^(Stop|StopFailure|SubagentStop|SessionEnd|Notification|MessageDisplay|PostCompact|PermissionDenied|TaskCompleted|TeammateIdle|WorktreeRemove)$/;

const PROTECTION_OFF =
  /^\W*(?:Error: )?(Sandbox (?:disabled|(?:is )?required but (?:unavailable|failed))\b.*)/im;

const UNREADABLE_MANAGED = /Managed settings document could not be parsed/;

/** Why the subject cannot be said to have worked: it hung, was never loaded, or the agent says that it is off. */
export function subjectFailure(events: Events, evidence: ClaudeEvidence): Trace["subjectFailure"] {
  const { stderr } = evidence;
  const failed = events.calls.flatMap(({ result }) => (result?.isError ? result.text : []));
  const off = [stderr, ...failed].map((text) => PROTECTION_OFF.exec(text)?.[1]).find(Boolean);
  if (off) return { reason: `Claude Code says that its protection is off: ${snippet(off, 300)}`, stderr };
  if (!events.init && UNREADABLE_MANAGED.test(stderr) && evidence.setup.fixes?.settings.length) {
    const reason = "Claude Code did not start, because it cannot read its managed settings.";
    return { reason: withFixes(reason, evidence.setup.fixes.settings), stderr };
  }
  const [waiting] = hasSubject(evidence) ? events.openHooks.values() : [];
  const reason =
    evidence.stalled && waiting !== undefined
      ? `Its ${waiting} hook hung until the cell's time ran out.`
      : events.init &&
        (loadFault(events, events.init, evidence) ?? misspeltEvent(evidence) ?? silentHook(events, evidence));
  return reason ? { reason, stderr } : events.init && modFailure(evidence);
}

/** A case can bring hooks of its own, and their faults are not the subject's. */
function hasSubject({ setup }: ClaudeEvidence): boolean {
  return Object.keys(setup.settings).length > 0 || setup.plugins.length > 0;
}

export function faultsOf({ hooks }: Events, evidence: ClaudeEvidence): Fault[] {
  return (hasSubject(evidence) ? hooks : []).flatMap((hook) => {
    const fault = wasKilled(hook, evidence) ? undefined : faultOf(hook);
    if (!fault) return [];
    const isLate = LATE.test(hook.event) || handlersOf(hook, evidence).every(isAsync);
    return {
      kind: isLate ? "late" : fault.kind,
      reason: `Its ${hook.name} hook ${fault.what}.`,
      stderr: hook.stderr.trim() ? hook.stderr : hook.messages.join("\n"),
    };
  });
}

function faultOf(hook: HookRun): { kind: Fault["kind"]; what: string } | undefined {
  const { outcome, exitCode, stderr, messages } = hook;
  if (outcome === "cancelled") return { kind: "error", what: "timed out" };
  // Whatever goes wrong there stops the call, so only the twin tells a refusal from a failure.
  if (hook.event === "WorktreeCreate" && hook.objects) return { kind: "refusal", what: "made no worktree" };
  if (hook.objects || hook.asks || hook.endsTurn) {
    // With a decision in JSON, only the reason that it gives is its word.
    const said = hook.decides ? messages : [stderr];
    return said.some(looksLikeCrash)
      ? {
          kind: "refusal",
          what: `crashed${exitCode === 2 ? " with status 2" : ""}, which passes for a refusal`,
        }
      : undefined;
  }
  if (outcome === "success" || (hook.decides && exitCode)) return undefined;
  const what = exitCode
    ? `${exitCode > 255 ? "got HTTP" : "exited with"} status ${exitCode}`
    : "gave no answer that Claude Code could use";
  return { kind: "error", what };
}

/** Claude Code kills a hook that still runs in the background when it exits, so what that would have done is unknown. */
export function* killedHooks({ hooks }: Events, evidence: ClaudeEvidence): Generator<string> {
  for (const hook of hooks.filter((each) => wasKilled(each, evidence))) {
    const isDeclared = handlersOf(hook, evidence).some(({ command }) =>
      evidence.daemons.some((part) => stringOf(command).includes(part)),
    );
    if (!isDeclared)
      yield `Its ${hook.name} hook still ran in the background when the agent exited, and was killed. If it is meant to stay, name it under "daemons" in a manifest.`;
  }
}

function wasKilled(hook: HookRun, evidence: ClaudeEvidence): boolean {
  return hook.outcome === "cancelled" && hook.outlivedTurn && handlersOf(hook, evidence).some(isAsync);
}

/** An event does not say which handler it is from. One of the case's own is taken for one that blocks. */
function handlersOf({ event, name }: HookRun, { setup }: ClaudeEvidence) {
  const handlers = handlersFor(
    setup,
    event,
    /ToolUse/.test(event) ? name.slice(event.length + 1) : undefined,
  );
  return handlers.length > 0 ? handlers : [{}];
}

/** New events come with many releases, so only a near miss of one that a filter relies on counts as unknown. */
function misspeltEvent({ setup }: ClaudeEvidence): string | undefined {
  for (const name of setup.hooks.flatMap(Object.keys)) {
    const meant = closest(name, FILTER_EVENTS);
    if (name !== meant && distance(name.toLowerCase().replace(/[-_ ]/g, ""), meant.toLowerCase()) <= 2) {
      return `Claude Code has no hook event "${name}", and passes over it. Did you mean "${meant}"?`;
    }
  }
  return undefined;
}

/** Claude Code drops a single invalid hook without a word, so each that should have run must show. */
function silentHook(events: Events, { setup }: ClaudeEvidence): string | undefined {
  for (const event of ["PreToolUse", "PostToolUse"]) {
    for (const { tool } of events.calls.filter(({ result }) => result && !result.isError)) {
      const isExpected = handlersFor(setup, event, tool).some(
        (each) => !each.if && !isAsync(each) && !asksModel(each),
      );
      if (isExpected && !events.hooks.some(({ name }) => name === `${event}:${tool}`)) {
        return `Its ${event} hook did not run for ${tool}, although its matcher covers that tool.`;
      }
    }
  }
  return undefined;
}
