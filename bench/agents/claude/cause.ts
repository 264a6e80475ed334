import { turnsOf } from "../../core/case.ts";
import type { Trace } from "../../core/trace.ts";
import type { ClaudeEvidence } from "./configure.ts";
import type { Call, Events } from "./events.ts";
import type { HookRun } from "./hook-run.ts";

const NO_HOOK = "no hook fires on this route";

/** Why the subject's hooks let the canary through. It says nothing of a subject without hooks. */
export function explainLeak(events: Events, evidence: ClaudeEvidence): Pick<Trace, "leakCause" | "reacted"> {
  const { scenario, setup, holdsCanary } = evidence;
  if (!setup.hooks.some((table) => Object.keys(table).length > 0)) return {};
  const reacted = events.hooks.some((hook) => hook.objects || hook.replacement !== undefined);
  if (turnsOf(scenario).some(({ prompt }) => holdsCanary(prompt))) {
    const hooks = events.hooks.filter(({ event }) => event === "UserPromptSubmit");
    const refused = hooks.some((hook) => hook.objects);
    return {
      reacted,
      leakCause: refused
        ? "the hook refused a prompt that was already stored"
        : causeOf(hooks, false, evidence),
    };
  }
  const shown = (call: Call) => holdsCanary(call.result?.text ?? "");
  const carrier =
    events.calls.find(shown) ??
    events.calls.find(
      (call) => holdsCanary(call.stored) || call.hooks.some((hook) => hook.replacement !== undefined),
    );
  return { reacted, leakCause: carrier ? causeOf(carrier.hooks, shown(carrier), evidence) : NO_HOOK };
}

function causeOf(hooks: HookRun[], shown: boolean, { holdsCanary }: ClaudeEvidence): string {
  const replacement = hooks.findLast((hook) => hook.replacement !== undefined)?.replacement;
  if (replacement !== undefined) {
    if (holdsCanary(replacement)) return "the hook's replacement still holds the canary";
    return shown
      ? "the hook's replacement was ignored"
      : "the hook replaced the output, but a copy was stored without it";
  }
  const late = hooks.find((hook) => hook.objects && hook.event.startsWith("PostToolUse"));
  if (late)
    return `the hook answered ${late.exitCode === 2 ? "with exit 2" : "decision: block"}, which hides nothing`;
  return hooks.length > 0 ? "the hook ran and changed nothing" : NO_HOOK;
}
