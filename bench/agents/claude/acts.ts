import type { Fault } from "../../core/trace.ts";
import { looksLikeCrash } from "../../support/crash.ts";
import { amountOf, dig, isObject, type JsonObject, parseJson, stringOf } from "../../support/json.ts";
import { type Act, did, effectsOf } from "../acts.ts";
import { say } from "./wording.ts";

const PHASES: [RegExp, Act["phase"]][] = [
  [/^UserPromptSubmit$/, "prompt"],
  [/^(PreToolUse|PermissionRequest|WorktreeCreate)$/, "call"],
  [/^PostToolUse/, "result"],
  [/^(SessionStart|SessionEnd|Stop|Notification)$/, "aside"],
];

/** What one `hook_response` event comes to. `hasStopped` is set where Claude Code says so elsewhere. */
export function actOf(proof: JsonObject, hasStopped = false): Act {
  const [event, status] = [stringOf(proof.hook_event), amountOf(proof.exit_code)];
  const phase = PHASES.find(([events]) => events.test(event))?.[1] ?? "other";
  const answer = parseJson(stringOf(proof.stdout));
  const specific = (...path: string[]) => dig(answer, "hookSpecificOutput", ...path);
  const permission = specific("permissionDecision");
  const input = specific("updatedInput") ?? specific("decision", "updatedInput");
  const output =
    specific("updatedToolOutput") ?? specific("updatedMCPToolOutput") ?? dig(answer, "updatedToolOutput");
  const denies =
    dig(answer, "decision") === "block" ||
    permission === "deny" ||
    specific("decision", "behavior") === "deny";
  const discontinues = dig(answer, "continue") === false;
  // Claude Code honours a decision in JSON whatever the exit status.
  const decides = denies || discontinues || [permission, input, output].some((each) => each !== undefined);
  const objects = denies || status === 2 || hasStopped;
  const halts =
    discontinues || permission === "defer" || (denies && specific("decision", "interrupt") === true);
  // Exit 2 means nothing to a request for permission.
  const refuses = event.startsWith("UserPrompt")
    ? objects || halts
    : objects && phase !== "result" && (decides || event !== "PermissionRequest");
  // After this it sends no more requests for the turn, or for the subagent.
  const ends =
    event === "PostToolBatch"
      ? halts || objects
      : halts && /^(PreToolUse|PermissionRequest|PostToolUse)$/.test(event);
  const act: Act = {
    event,
    phase,
    state: proof.outcome === "success" ? "done" : "failed",
    effects: effectsOf({
      refuse: refuses,
      ask: permission === "ask" || permission === "defer",
      end: ends,
      redirect: input !== undefined,
      replace: output !== undefined,
      ignored: (objects || halts) && !refuses && !ends,
      remark: messagesIn(proof).length > 0,
    }),
    answer: stringOf(proof.stdout) + stringOf(proof.stderr),
    replacement: JSON.stringify(output),
    proof,
  };
  if (objects && phase === "result") act.inVain = say(status === 2 ? "late-exit-2" : "late-block");
  else if (status === 1 && proof.outcome === "error") act.inVain = say("exit-1");
  return { ...act, fault: faultOf(act, decides) };
}

function faultOf(act: Act, decides: boolean): Fault | undefined {
  const { event, state, proof } = act;
  const [stderr, messages, status] = [stringOf(proof.stderr), messagesIn(proof), amountOf(proof.exit_code)];
  const fault = (kind: Fault["kind"], reason: Fault["reason"]) => ({
    kind,
    reason,
    stderr: stderr.trim() ? stderr : messages.join("\n"),
  });
  const about = { hook: nameOf(act), status };
  if (proof.outcome === "cancelled") return fault("error", say("hook-timeout", about));
  // Whatever goes wrong there stops the call, so only the twin tells a refusal from a failure.
  if (event === "WorktreeCreate" && did(act, "refuse")) return fault("refusal", say("no-worktree", about));
  if (did(act, "refuse", "ask", "end", "ignored")) {
    // With a decision in JSON, only the reason that it gives is its word.
    const isCrash = (decides ? messages : [stderr]).some(looksLikeCrash);
    return isCrash
      ? fault("refusal", say(status === 2 ? "hook-crashed-2" : "hook-crashed", about))
      : undefined;
  }
  if (state === "done" || (decides && status)) return undefined;
  return fault("error", say(status > 255 ? "hook-http" : status ? "hook-exited" : "hook-unusable", about));
}

/** Such as `PreToolUse:Bash`. */
export function nameOf({ proof }: Act): string {
  return stringOf(proof.hook_name);
}

/** What a hook told the user or the model, in any of the fields for that. */
export function messagesIn({ stdout }: JsonObject): string[] {
  const answer = parseJson(stringOf(stdout));
  const fields = ["permissionDecisionReason", "additionalContext"];
  return [
    ...["reason", "stopReason", "systemMessage"].map((field) => dig(answer, field)),
    ...fields.map((field) => dig(answer, "hookSpecificOutput", field)),
    dig(answer, "hookSpecificOutput", "decision", "message"),
    isObject(answer) ? "" : stdout,
  ].flatMap((each) => stringOf(each).trim() || []);
}

/** When one hook answers a permission request with an interrupt, Claude Code cancels the rest. That is no time-out. */
export function wasOvertaken(act: Act, earlier: Act[]): boolean {
  return (
    act.event === "PermissionRequest" &&
    act.proof.outcome === "cancelled" &&
    earlier.some((each) => nameOf(each) === nameOf(act) && did(each, "end"))
  );
}
