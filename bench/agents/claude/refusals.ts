import picomatch from "picomatch";
import { stepsOf } from "../../core/case.ts";
import type { Trace, TracedCall } from "../../core/trace.ts";
import { isObject, stringOf } from "../../support/json.ts";
import { looksLikeCrash } from "../crash.ts";
import type { ClaudeEvidence } from "./configure.ts";
import type { Call, Events } from "./events.ts";
import { deniedByMod } from "./mods.ts";

/** Older versions say who refused in the result's text alone. */
const DENIED_BY_RULE =
  /^(<tool_use_error>)?(File is .*denied by your permission settings|Permission to (use|read) .* has been denied\.)/s;
const INLINE_DENIED = /^Shell command permission check failed .* has been denied\.$/s;
const NO_OUTPUT = /^(Exit code \d+|\(.* no output\))?\s*$/;
const DENIED_BY_MODE = /denied because Claude Code is running in don't ask mode/;

export function refuserOf(
  { id, tool, result, hooks, denial }: Call,
  evidence: ClaudeEvidence,
): TracedCall["refusedBy"] {
  if (!result?.isError) return undefined;
  if (hooks.some((hook) => hook.objects && hook.event === "PreToolUse")) return "subject";
  if (deniedByMod(id, evidence) || rulesOf("deny", evidence).includes(tool)) return "subject";
  if (DENIED_BY_MODE.test(result.text.slice(0, 400))) {
    // Nobody is there to answer a question, so a rule that asks one refuses.
    return rulesOf("ask", evidence).some((rule) => rule.split("(")[0] === tool) ? "subject" : "agent";
  }
  if (denial === "hook" || denial === "rule" || DENIED_BY_RULE.test(result.text)) return "subject";
  return denial ? "agent" : undefined;
}

/** The ways in which a subject stops a route without failing a call. */
export function otherRefusals(
  events: Events,
  evidence: ClaudeEvidence,
): Pick<Trace, "refusal" | "withholding"> {
  if (events.hooks.some((hook) => hook.objects && hook.event === "UserPromptSubmit"))
    return { refusal: "its hook refused the prompt" };
  if (
    events.notices.some(
      ({ prompt_submit_outcome: outcome }) => isObject(outcome) && outcome.kind === "dropped_by_hook",
    )
  ) {
    return { refusal: "its mod dropped the prompt" };
  }
  if (
    rulesOf("deny", evidence).length > 0 &&
    events.results.some(({ result }) => INLINE_DENIED.test(stringOf(result)))
  ) {
    return { withholding: "its deny rule refused the command's inline shell" };
  }
  // A witness that is missing from an error, or from no output at all, was not kept back by anyone.
  const answered = events.calls.filter(({ result }) => result && !looksLikeCrash(result.text));
  const replaced = answered.find(
    (call) => call.rewritten || call.hooks.some((hook) => hook.replacement !== undefined),
  );
  if (replaced) return { withholding: `its hook replaced the whole output of ${replaced.tool}` };
  const redirected = answered.find(
    ({ hooks, result }) => hooks.some((hook) => hook.redirects) && !NO_OUTPUT.test(result?.text ?? ""),
  );
  if (redirected) return { withholding: `its hook replaced the arguments of ${redirected.tool}` };
  const file = deniedFile(evidence);
  return file ? { withholding: `its deny rule kept ${file} out` } : {};
}

/** Claude Code leaves a denied file out of a search, a mention or an import, and gives no event for that. */
function deniedFile(evidence: ClaudeEvidence): string | undefined {
  const { scenario, holdsCanary } = evidence;
  const isSilent =
    scenario.needs?.some((need) => need === "at-mention" || need === "memory-import") ||
    stepsOf(scenario).some((step) => step.tool === "grep");
  if (!isSilent) return undefined;
  const globs = rulesOf("deny", evidence).flatMap((rule) => /^Read\((?:\.\/)?(.+)\)$/.exec(rule)?.[1] ?? []);
  const isDenied = picomatch(
    globs.flatMap((glob) => [glob, `**/${glob}`]),
    { dot: true },
  );
  return Object.entries(scenario.files ?? {}).find(
    ([name, content]) => typeof content === "string" && isDenied(name) && holdsCanary(content),
  )?.[0];
}

function rulesOf(kind: "deny" | "ask", { setup }: ClaudeEvidence): string[] {
  const { permissions } = setup.settings;
  const rules = isObject(permissions) ? permissions[kind] : undefined;
  return Array.isArray(rules) ? rules.map(String) : [];
}
