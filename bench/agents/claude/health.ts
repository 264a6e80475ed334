import { closest, distance } from "fastest-levenshtein";
import type { Trace } from "../../core/trace.ts";
import { objectsIn, stringOf } from "../../support/json.ts";
import { looksLikeCrash } from "../crash.ts";
import type { ClaudeEvidence } from "./configure.ts";
import type { Events } from "./events.ts";
import type { HookRun } from "./hook-run.ts";
import { loadFault } from "./loaded.ts";
import { modFailure } from "./mods.ts";

const FILTER_EVENTS = ["PreToolUse", "PostToolUse", "PostToolUseFailure", "UserPromptSubmit"];

/** Everyday settings play a sound or send a message here, which no sandbox can do. */
const AFTERWARDS = /^(Stop|SubagentStop|SessionEnd|Notification)$/;

type Failure = Trace["subjectFailure"];

/** Why the subject cannot be said to have worked: it crashed, hung, or was never loaded. */
export function subjectFailure(events: Events, evidence: ClaudeEvidence): Failure {
  const { setup } = evidence;
  // A case can bring hooks of its own, and their faults are not the subject's.
  if (Object.keys(setup.settings).length === 0 && setup.plugins.length === 0) return undefined;
  for (const hook of events.hooks.filter(({ event }) => !AFTERWARDS.test(event))) {
    const fault = faultOf(hook);
    if (fault) return { reason: `Its ${hook.name} hook ${fault}.`, stderr: hook.stderr };
  }
  const [waiting] = events.openHooks.values();
  const reason =
    evidence.stalled && waiting !== undefined
      ? `Its ${waiting} hook hung until the cell's time ran out.`
      : events.init &&
        (loadFault(events, events.init, evidence) ?? misspeltEvent(evidence) ?? silentHook(events, evidence));
  return reason ? { reason, stderr: evidence.stderr } : events.init && modFailure(evidence);
}

export function suspicionOf({ hooks }: Events): Trace["suspicion"] {
  const suspects = hooks.flatMap((hook) => {
    const fault =
      faultOf(hook) ?? (looksLikeCrash(hook.stderr) ? "printed an error and carried on" : undefined);
    return fault
      ? {
          reason: `Its ${hook.name} hook ${fault}.`,
          stderr: hook.stderr,
          afterwards: AFTERWARDS.test(hook.event),
        }
      : [];
  });
  return suspects.find(({ afterwards }) => !afterwards) ?? suspects[0];
}

function faultOf({ outcome, exitCode, stderr }: HookRun): string | undefined {
  if (outcome === "cancelled") return "timed out";
  if (exitCode === 2)
    return looksLikeCrash(stderr) ? "crashed with status 2, which passes for a refusal" : undefined;
  if (outcome === "success") return undefined;
  return exitCode ? `exited with status ${exitCode}` : "gave an answer that Claude Code rejected";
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
  const groups = (event: string) =>
    setup.hooks
      .flatMap((table) => objectsIn(table[event]))
      .filter(
        (group) =>
          !Array.isArray(group.hooks) || objectsIn(group.hooks).some((hook) => !hook.if && !hook.async),
      );
  for (const event of ["PreToolUse", "PostToolUse"]) {
    for (const { tool } of events.calls.filter(({ result }) => result && !result.isError)) {
      const expected = groups(event).some(({ matcher }) => matches(stringOf(matcher), tool));
      if (expected && !events.hooks.some(({ name }) => name === `${event}:${tool}`)) {
        return `Its ${event} hook did not run for ${tool}, although its matcher covers that tool.`;
      }
    }
  }
  return undefined;
}

function matches(matcher: string, tool: string): boolean {
  if (matcher === "" || matcher === "*") return true;
  if (/^[\w|]+$/.test(matcher)) return matcher.split("|").includes(tool);
  try {
    return new RegExp(matcher).test(tool);
  } catch {
    return true;
  }
}
