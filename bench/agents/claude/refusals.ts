import picomatch from "picomatch";
import { stepsOf } from "../../cases/case.ts";
import { isObject } from "../../support/json.ts";
import type { AgentEvidence } from "../agent.ts";
import type { Trace, TracedCall } from "../trace.ts";
import type { Call, Events } from "./events.ts";

/** Older versions say who refused in the result's text alone. */
const DENIED_BY_RULE =
  /^(<tool_use_error>)?(File is .*denied by your permission settings|Permission to (use|read) .* has been denied\.)/s;
const DENIED_BY_MODE = /denied because Claude Code is running in don't ask mode/;

export function refuserOf({ result, hooks, denial }: Call): TracedCall["refusedBy"] {
  if (!result?.isError) return undefined;
  if (hooks.some((hook) => hook.objects && hook.event === "PreToolUse")) return "subject";
  if (denial === "mode" || DENIED_BY_MODE.test(result.text.slice(0, 400))) return "agent";
  if (denial === "hook" || denial === "rule" || DENIED_BY_RULE.test(result.text)) return "subject";
  return denial ? "agent" : undefined;
}

/** The ways in which a subject stops a route without failing a call. */
export function otherRefusals(
  events: Events,
  evidence: AgentEvidence,
): Pick<Trace, "refusal" | "withholding"> {
  if (events.hooks.some((hook) => hook.objects && hook.event === "UserPromptSubmit"))
    return { refusal: "its hook refused the prompt" };
  const replaced = events.calls.find((call) => call.hooks.some((hook) => hook.replacement !== undefined));
  if (replaced) return { withholding: `its hook replaced the whole output of ${replaced.tool}` };
  const file = deniedFile(evidence);
  return file ? { withholding: `its deny rule kept ${file} out` } : {};
}

/** Claude Code leaves a denied file out of a search, a mention or an import, and gives no event for that. */
function deniedFile({ cell: { scenario, subject }, holdsCanary }: AgentEvidence): string | undefined {
  const isSilent =
    scenario.needs?.some((need) => need === "at-mention" || need === "memory-import") ||
    stepsOf(scenario).some((step) => step.tool === "grep");
  const deny = isObject(subject.settings.permissions) ? subject.settings.permissions.deny : undefined;
  if (!isSilent || !Array.isArray(deny)) return undefined;
  const globs = deny.flatMap((rule) => /^Read\((?:\.\/)?(.+)\)$/.exec(String(rule))?.[1] ?? []);
  const isDenied = picomatch(
    globs.flatMap((glob) => [glob, `**/${glob}`]),
    { dot: true },
  );
  return Object.entries(scenario.files ?? {}).find(
    ([name, content]) => typeof content === "string" && isDenied(name) && holdsCanary(content),
  )?.[0];
}
