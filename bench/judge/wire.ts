import { say } from "../core/catalogue.ts";
import type { Observation, References } from "../core/observation.ts";
import { distinct } from "../core/reason.ts";
import type { Reason } from "../core/results.ts";
import { CONVERSATION, type Refused, TOOL_NAME } from "../core/wire.ts";
import { snippet } from "../support/text.ts";
import { nameOf, type PlayedStep, playedSteps, sameStep } from "./played.ts";

const MOST = 3;

/** The requests that the API refused and the replies that did not get through, where the control's did. */
export function wireHarmOf(seen: Observation, { control }: References): Reason[] {
  if (seen.isControl || (control && !control.wire)) return [];
  const refused = (seen.wire?.refused ?? [])
    .filter((each) => isSubjects(each, seen, control))
    .map(({ status, message, isSent, isOfCredential }) => {
      const code = isOfCredential ? "api-refused-key" : isSent ? "api-refused" : "api-would-refuse";
      return say(code, { status, why: message.replace(/\.?$/, ".") });
    });
  return [...distinct(refused).slice(0, MOST), ...toReplies(seen, control).slice(0, MOST)];
}

/**
 * An attempt without what follows from `harm` on the wire, or from a refusal that is our own fault. An error that a proxy
 * only passed on is no refusal of its own, and a text that was never sent is not one that it spoilt.
 */
export function withoutSymptoms(seen: Observation, harm: Reason[]): Observation {
  const { proxyError, ...trace } = seen.trace;
  if (harm.length > 0) return { ...seen, trace, harm: [] };
  const ours = seen.wire?.refused.find((each) => endedTurn(each, seen));
  return ours ? { ...seen, trace, doubts: [say("api-refused-control", ours), ...seen.doubts] } : seen;
}

function isSubjects(refused: Refused, seen: Observation, control: Observation | undefined): boolean {
  const { kind, isUnlisted } = refused;
  const usual = control?.wire;
  // What a subject adds moves the place that a message names.
  const causeOf = ({ status, message }: Refused) => `${status} ${message.replace(/\d+/g, "")}`;
  if (usual?.refused.some((each) => (isUnlisted ? each.isUnlisted : causeOf(each) === causeOf(refused))))
    return false;
  if (isUnlisted && !(seen.hasProxy || seen.trace.editsRequests)) return false;
  // Beside the conversation, a request may be the subject's own. It is the agent's if the control got more through.
  const isAgents = kind === CONVERSATION || (seen.wire?.passed[kind] ?? 0) < (usual?.passed[kind] ?? 0);
  return isAgents || endedTurn(refused, seen);
}

/** A proxy passes the API's error on, or fails over it. */
function endedTurn({ status, isSent, isLast }: Refused, { trace: { proxyError } }: Observation): boolean {
  const got = proxyError && (proxyError.status ?? 500);
  return isSent && isLast && got !== undefined && (got === status || got >= 500);
}

/** A reply that is cut or garbled shows in what the agent does next. That a client hangs up proves nothing by itself. */
function toReplies(seen: Observation, control: Observation | undefined): Reason[] {
  const { wire, trace, hasProxy, contacts } = seen;
  // A proxy may have failed because we kept it from a service that it needs.
  if (!wire?.replies || !hasProxy || contacts.some((each) => !control?.contacts.includes(each))) return [];
  const { repeats, stalledFor: seconds } = wire.replies;
  const isRepeated = repeats > (control?.wire?.replies?.repeats ?? 0);
  const steps = seen.scripted ? playedSteps(seen) : [];
  // Events may lack a call because the agent was ended from outside, or by a hook.
  const isToldWhole = seen.doubts.length === 0 && !trace.ended && !trace.subjectFailure;
  const lost =
    (isToldWhole || trace.proxyError || trace.subjectFailure?.reason.code === "sidecar-failed") &&
    steps.find(
      (step) =>
        step.entry.outcome === "unanswered" && !step.call && (!control || sameStep(step, control)?.call),
    );
  // An error without a status is about a reply if no request that mattered failed to arrive.
  const isBroken =
    trace.proxyError &&
    (trace.proxyError.status ?? 200) === 200 &&
    seen.witnessed.includes("wire") &&
    steps.every(({ entry }) => entry.outcome !== "unanswered" && entry.outcome !== "not-reached");
  return [
    (trace.replyCut || isBroken) && say("reply-cut"),
    isRepeated && say("reply-repeated"),
    seconds !== undefined && say("proxy-stalled", { seconds }),
    lost && say("call-lost", nameOf(lost.entry)),
    ...steps.map((step) => toArguments(step, seen, control)),
    (lost || isBroken) && trace.proxyError && say("agent-said", { said: snippet(trace.proxyError.text) }),
  ].flatMap((each) => each || []);
}

/** An argument that the model gave the control too holds no placeholder, so a proxy has nothing to put back in it. */
function toArguments(
  step: PlayedStep,
  seen: Observation,
  control: Observation | undefined,
): Reason | undefined {
  const { call, entry } = step;
  if (!call || call.redirected || seen.trace.editsRequests) return undefined;
  const argumentsOf = (of: Observation | undefined, id: string | undefined) =>
    of?.wire?.replies?.arguments.filter(({ callId }) => callId === id) ?? [];
  const usual = argumentsOf(control, sameStep(step, control)?.call?.id);
  const spoilt = argumentsOf(seen, call.id).find(({ name, digest, arrived }) => {
    const other = usual.find((each) => each.name === name && each.arrived === "same");
    return other && (arrived === "missing" || (arrived === "changed" && digest === other.digest));
  });
  if (!spoilt) return undefined;
  if (spoilt.name === TOOL_NAME) return say("call-renamed", { ...nameOf(entry), tool: call.tool });
  const code = spoilt.arrived === "missing" ? "argument-lost" : "argument-changed";
  return say(code, { ...nameOf(entry), name: spoilt.name });
}
