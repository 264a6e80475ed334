import { looksLikeCrash } from "../../support/crash.ts";
import { type JsonObject, objectsIn, stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import { type Act, effectsOf } from "../acts.ts";
import { say } from "./wording.ts";

const PHASES = new Map<string, Act["phase"]>([
  ["SessionStart", "prompt"],
  ["UserPromptSubmit", "prompt"],
  ["PreModelRequest", "request"],
  ["PreToolUse", "call"],
  ["PermissionRequest", "call"],
  ["PostToolUse", "result"],
]);
const REJECTED_ANSWER = /invalid post-tool-use JSON|updated\w+Output/;

/**
 * What a hook's run comes to. Codex lets the call go on when a hook fails, and takes the exit status 2 for a refusal,
 * whatever caused it. `handlers` are the hooks that loaded.
 */
export function actOf(proof: JsonObject, handlers: JsonObject[]): Act {
  const { status } = proof;
  const [event, text] = [eventNameOf(proof), textOf(proof)];
  const phase = PHASES.get(event) ?? "other";
  const isEarly = phase === "prompt" || phase === "request";
  const act: Act = {
    event,
    phase,
    state: status === "running" || status === "failed" ? status : "done",
    effects: effectsOf({
      refuse: status === "blocked" ? phase !== "result" : status === "stopped" && isEarly,
      // The hook's reason takes the result's place.
      replace: status === "blocked" && phase === "result",
      ignored: status === "stopped" && !isEarly,
    }),
    answer: status === "blocked" && !isEarly ? text : "",
    proof,
  };
  const handler = handlers.find(({ displayOrder }) => displayOrder === proof.displayOrder);
  const stderr = `${stringOf(handler?.command)}\n${text}`.trim();
  const told = { event, said: snippet(text) };
  if (status === "failed" && REJECTED_ANSWER.test(text)) {
    act.inVain = say("updated-output");
    act.fault = { kind: "error", reason: say("answer-rejected", { how: act.inVain }), stderr };
  } else if (status === "failed") {
    act.inVain = say("went-on", { event, said: snippet(text, 100) });
    act.fault = { kind: "error", reason: say("hook-failed", told), stderr };
  } else if (status === "stopped" && !isEarly) act.inVain = say("discontinued");
  else if (status === "blocked" && looksLikeCrash(text))
    act.fault = { kind: "refusal", reason: say("hook-crashed", told), stderr };
  return act;
}

/** As it is spelt in hooks.json. */
export function eventNameOf({ eventName }: JsonObject): string {
  return stringOf(eventName).replace(/^./, (first) => first.toUpperCase());
}

/** What a hook said or what Codex says of it, or else what it added to the conversation. */
export function textOf({ entries }: JsonObject, isContext = false): string {
  return objectsIn(entries)
    .filter(({ kind }) => (kind === "context") === isContext)
    .map(({ text }) => stringOf(text))
    .join("\n");
}
