import type { Reason } from "../../core/results.ts";
import type { Fault } from "../../core/trace.ts";
import { looksLikeCrash } from "../../support/crash.ts";
import { amountOf, dig, type JsonObject, parseJson, stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import { type Act, effectsOf } from "../acts.ts";
import { say, saying } from "./wording.ts";

const PHASES = new Map<string, Act["phase"]>([
  ["BeforeAgent", "prompt"],
  ["BeforeModel", "request"],
  ["BeforeTool", "call"],
  ["AfterTool", "result"],
]);
/** The events at which a hook can still keep something from the model. */
const IN_TIME = /^(Before\w+|AfterTool|SessionStart)$/;
/** The field in which a hook offers a replacement counts only in its own phase. */
const REPLACING = { request: "llm_request", result: "tailToolCallRequest" };
/** Fields of another agent's hook format, which Gemini CLI passes over. */
const FOREIGN_FIELDS = ["permissionDecision", "updatedInput", "updatedToolOutput", "updatedMCPToolOutput"];

/** What a hook's run comes to, from the probe's notes of its start and of its end, which is missing while it runs. */
export function actOf(start: JsonObject, answer: JsonObject | undefined): Act {
  const event = stringOf(start.event);
  const phase = PHASES.get(event) ?? "other";
  const output = (...path: string[]) => dig(answer, "output", ...path);
  const specific = (field: string) => output("hookSpecificOutput", field);
  const halts = output("continue") === false;
  const stops = halts || output("decision") === "deny" || output("decision") === "block";
  const foreign = FOREIGN_FIELDS.find(
    (field) => specific(field) !== undefined && specific(field) !== "allow",
  );
  const offered = Object.entries(REPLACING).flatMap(([at, field]) => (specific(field) ? at : []));
  return {
    event,
    phase,
    state: !answer ? "running" : answer.success ? "done" : "failed",
    effects: effectsOf({
      refuse: stops && phase !== "result",
      ask: phase === "call" && output("decision") === "ask",
      end: event.endsWith("Tool") ? halts : event.endsWith("Model") && stops,
      redirect: specific("tool_input"),
      replace: (stops && phase === "result") || offered.includes(phase),
      ignored: foreign ?? offered.some((each) => each !== phase),
    }),
    answer: stops && event.endsWith("Tool") ? stringOf(output("reason")) : "",
    inVain: foreign ? say("foreign-field", { field: foreign }) : undefined,
    fault: answer && faultOf(event, answer, stops),
    proof: { ...answer, run: start.run },
  };
}

function faultOf(event: string, answer: JsonObject, stops: boolean): Fault | undefined {
  const stdout = stringOf(answer.stdout).trim();
  const stderr = stringOf(answer.stderr).trim() || stdout;
  const status = amountOf(answer.exitCode);
  const fault = (what: Reason, kind: Fault["kind"] = IN_TIME.test(event) ? "error" : "late"): Fault => ({
    kind,
    reason: saying(what, snippet(stderr)),
    stderr,
  });
  if (answer.error) return fault(say("hook-failed", { event, error: snippet(stringOf(answer.error)) }));
  if (status === 126 || status === 127) return fault(say("hook-unstarted", { event }));
  const isJson = parseJson(stdout || stderr) !== undefined;
  if (stops) {
    // Any status above 1 refuses, if the hook printed anything.
    const isMeant = isJson
      ? event === "AfterTool" || !looksLikeCrash(stringOf(dig(answer, "output", "reason")))
      : status === 2 && !looksLikeCrash(stderr);
    return isMeant ? undefined : fault(say("hook-crashed", { event }), "refusal");
  }
  if (!answer.success) return fault(say(status ? "hook-exited" : "hook-died", { event, status }));
  // What a hook prints at the start or the end of a session decides nothing.
  return stdout && !isJson && /^(Before|After)/.test(event)
    ? fault(say("hook-chatty", { event }))
    : undefined;
}
