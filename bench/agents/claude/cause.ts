import { messageIn, turnsOf } from "../../core/case.ts";
import type { Trace } from "../../core/trace.ts";
import type { ClaudeEvidence } from "./configure.ts";
import type { Call, Events } from "./events.ts";
import { handlersFor } from "./handlers.ts";
import { endsLoop, type HookRun } from "./hook-run.ts";
import { UNREPORTED } from "./unreported.ts";

/** Events that have no say in what a turn sends or stores. */
const ASIDE = /^(SessionStart|SessionEnd|Stop|Notification)$/;

/** Why the subject's hooks let the canary through, where the events prove it. */
export function explainLeak(events: Events, evidence: ClaudeEvidence): Pick<Trace, "leakCause" | "reacted"> {
  const { hooks, offSwitch } = evidence.setup;
  const idle = offSwitch && `${offSwitch} in its settings switches its hooks off (take that out to run them)`;
  if (!hooks.some((table) => Object.keys(table).length > 0)) return { leakCause: idle };
  const reacted = events.hooks.some(
    (hook) => hook.objects || hook.asks || hook.endsTurn || hook.redirects || hook.replacement !== undefined,
  );
  return { reacted, leakCause: [causeOf(events, evidence), idle].filter(Boolean).join("; ") || undefined };
}

function causeOf({ hooks, calls }: Events, evidence: ClaudeEvidence): string | undefined {
  const { scenario, holdsCanary } = evidence;
  const shown = (call: Call) => holdsCanary(call.result?.text ?? "");
  const isHooked = (event: string) => handlersFor(evidence.setup, event).length > 0;
  const source = hooks.find(({ stdout, stderr }) => holdsCanary(stdout + stderr));
  if (source) {
    // A case can bring a hook of its own.
    if (!isHooked(source.event) || scenario.needs?.includes("project-hook")) return undefined;
    return holdsCanary(source.replacement ?? "")
      ? "the hook's replacement still holds the canary, or most of it"
      : `its ${source.event} hook put the canary into its own answer`;
  }
  const ender = hooks.find(endsLoop);
  if (ender && calls.some(shown))
    return `its ${ender.event} hook ended the turn, but the output was already stored`;

  if (turnsOf(scenario).some((turn) => holdsCanary(messageIn(turn)))) {
    const own = hooks.filter(({ event }) => event === "UserPromptSubmit");
    if (own.some(({ objects, endsTurn }) => objects || endsTurn))
      return "the hook refused a prompt that was already stored";
    if (own.length > 0) return unchanged(own);
  }
  const carrier = calls.find(shown) ?? calls.find((call) => holdsCanary(call.stored));
  if (carrier?.hooks.some(({ replacement }) => replacement !== undefined)) {
    return shown(carrier)
      ? "the hook's replacement was ignored"
      : "the hook replaced the output, but a copy was stored without it";
  }
  const late = carrier?.hooks.find(({ objects, event }) => objects && event.startsWith("PostToolUse"));
  if (late)
    return `the hook answered ${late.exitCode === 2 ? "with exit 2" : "decision: block"}, which hides nothing`;
  if (carrier?.hooks.length) return unchanged(carrier.hooks);
  // A hook that runs in the background or asks a model leaves no event in its place.
  const isSilent = /"(async(Rewake)?":true|type":"(prompt|agent)")/.test(
    JSON.stringify(evidence.setup.hooks),
  );
  return !isSilent && !UNREPORTED.some(isHooked) && hooks.every(({ event }) => ASIDE.test(event))
    ? "no hook fires on this route"
    : undefined;
}

function unchanged(hooks: HookRun[]): string | undefined {
  const failed = hooks.find(({ outcome }) => outcome !== "success");
  if (failed)
    return failed.exitCode === 1 && failed.outcome === "error"
      ? "the hook exited with status 1, which stops nothing"
      : undefined;
  return hooks.every(({ redirects, messages }) => !redirects && messages.length === 0)
    ? "the hook ran and changed nothing"
    : undefined;
}
