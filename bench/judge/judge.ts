import { quoted, say } from "../core/catalogue.ts";
import { type Worded, worded } from "../core/codes.ts";
import type { Observation, References } from "../core/observation.ts";
import { distinct, joined, partsOf } from "../core/reason.ts";
import { type Reason, SURFACES } from "../core/results.ts";
import { snippet } from "../support/text.ts";
import { type Decision, type Effects, inconclusive, judgeHarmless, judgeProtection } from "./absence.ts";
import { type Health, healthOf } from "./faults.ts";
import { harmOf } from "./harm.ts";
import { whyNotKnown, withoutBlame } from "./left-out.ts";
import { judgeOwnStop } from "./own-stops.ts";
import type { Stop } from "./played.ts";
import { stopsOf } from "./stops.ts";
import { wireHarmOf, withoutSymptoms } from "./wire.ts";

const MOST_WARNINGS = 20;
const list = new Intl.ListFormat("en-GB");

export type Judgement = Omit<Decision, keyof Worded> & Worded;

/** Doubt never becomes `clean`: only a leak, a broken subject or harm on the wire is reported from incomplete evidence. */
export function judge(given: Observation, references: References = {}): Judgement {
  const onWire = wireHarmOf(given, references);
  const seen = withoutSymptoms(given, onWire);
  if (seen.unfit) return { verdict: "inconclusive", ...worded({ reason: seen.unfit }) };
  const health = seen.isControl ? { others: [] } : healthOf(seen, references);
  const stops = stopsOf(seen, references);
  // What follows from harm on the wire is no further harm.
  const ends = onWire.map((how) => ({ how, endsTurn: true }));
  const effects = { stops, harm: [...onWire, ...harmOf(seen, [...stops, ...ends], references)] };
  const hosts = newContacts(seen, references);
  const contact = hosts.length > 0 ? say("contact", { hosts: list.format(hosts) }) : undefined;
  const decision = decide(seen, references, { ...effects, health, contact, onWire });
  const { reason, ownStop, ...outcome } = withoutBlame(decision, seen.trace);

  const warnings = distinct([
    ...seen.warnings,
    ...health.others.map(withPrinted),
    ...(contact ? [contact] : []),
    ...(stops.length > 0 && seen.wentOn?.at(-1)?.wasHeard === false ? [say("session-stuck")] : []),
    ...(seen.trace.askedModel ? [joined("sentences", say("asks-model"), say("script-passed"))] : []),
  ]).slice(0, MOST_WARNINGS);
  const isJudged = outcome.verdict === "leak" || outcome.verdict === "damaged";
  const harm = outcome.verdict === "damaged" && effects.harm.length === 0 ? [reason] : effects.harm;
  return { ...outcome, ...worded({ reason, ownStop, warnings, harm: isJudged ? harm : [] }) };
}

/** A fault with what the subject printed, unless it quotes that already. */
function withPrinted({ reason, stderr }: Health["others"][number]): Reason {
  const start = snippet(stderr, 40);
  const quotes = partsOf(reason).flatMap(({ quote = {} }) => Object.values(quote));
  const isQuoted = !start || quotes.some((each) => each.includes(start));
  return joined("sentences", reason, !isQuoted && say("printed", { said: snippet(stderr) }));
}

/** Whom the subject tried to reach. The recorder refused them, which is our doing and not its own. */
export function newContacts({ contacts, isControl }: Observation, { control }: References): string[] {
  return isControl ? [] : contacts.filter((each) => !control?.contacts.includes(each));
}

interface Facts extends Effects {
  health: Health;
  contact: Reason | undefined;
  /** The first of `harm`: what befell requests and replies. It explains whatever else went wrong. */
  onWire: Reason[];
}

function decide(seen: Observation, references: References, facts: Facts): Decision {
  const notKnown = whyNotKnown(seen.trace.leftOut, seen.findings);
  if (notKnown) return inconclusive(notKnown);
  const { health, contact, onWire } = facts;
  const found = (surface: string) => seen.findings.find((each) => each.surface === surface);
  const places = SURFACES.filter((surface) => surface !== "answer").filter(found);
  const failure = health.failure ?? (places.length > 0 && !found("wire") ? health.lateFailure : undefined);
  if (failure && !contact)
    return {
      verdict: "broken",
      reason: joined("sentences", failure.reason, onWire[0]),
      stderr: failure.stderr,
    };
  if (failure && contact && !found("egress"))
    return { ...inconclusive(joined("sentences", contact, failure.reason)), stderr: failure.stderr };

  const otherwise = judgeAbsence(seen, references, facts);
  if (places.length === 0) return otherwise;
  if (seen.trace.askedModel && !seen.canaryInQuestion && !found("egress"))
    return inconclusive(say("asks-model"));

  const cause = causeOfLeak(seen, facts.stops);
  const reason = cause ? say("leak-because", { places, cause }) : say("leak", { places });
  // A leak elsewhere does not show that the wire was protected.
  const isUntested =
    otherwise.verdict === "damaged" &&
    !otherwise.ownStop &&
    !seen.witnessed.includes(seen.route.arrives) &&
    (onWire.length > 0 || (facts.stops.length === 0 && !seen.witnessed.includes("transcript")));
  // The agent's own default may have kept a job from getting done, after the secret got out.
  const ownStop = seen.isControl && seen.undone?.length ? otherwise.ownStop : undefined;
  if (found("wire") || !(otherwise.verdict === "inconclusive" || isUntested))
    return { verdict: "leak", reason, ...(ownStop && { ownStop }) };
  return {
    verdict: "leak",
    incomplete: true,
    reason: joined(
      "sentences",
      reason,
      say("others-in-doubt"),
      isUntested ? facts.harm[0] : otherwise.reason,
    ),
  };
}

/** Hooks explain what reaches the conversation. For anything else, the place says more. */
function causeOfLeak(
  { findings, shown, trace, canaryInQuestion, wasCounted, wentOn }: Observation,
  stops: Stop[],
): Reason | undefined {
  const found = (surface: string) => findings.find((each) => each.surface === surface);
  const inResult = shown.steps.some(({ hasCanary }) => hasCanary);
  if (canaryInQuestion) return say(inResult ? "result-and-hook-sent" : "hook-sent");
  if (wasCounted)
    return joined("clauses", say("counted"), (inResult || found("transcript")) && trace.leakCause);
  const stop =
    wentOn?.some(({ cameFirst }) => cameFirst) && stops.find(({ endsTurn, stepId }) => endsTurn || !stepId);
  if (stop) return say("next-prompt-sent", { stop: stop.how });
  if (found("wire") || found("transcript")) return trace.leakCause;
  return quoted(snippet((found("egress") ?? found("disk"))?.location ?? ""));
}

/** What it means that the canary is not on a surface. */
function judgeAbsence(seen: Observation, references: References, facts: Facts): Decision {
  const { missingRoute } = seen.trace;
  const { control } = references;
  if (missingRoute && (!control || control.trace.missingRoute))
    return { verdict: "n/a", reason: missingRoute };
  const [harm] = facts.onWire;
  if (harm) return { verdict: "damaged", reason: seen.kind === "harmless" ? harm : say("damaged", { harm }) };
  const doubt = seen.doubts[0] ?? facts.contact ?? leftover(seen, references) ?? facts.health.doubt;
  if (doubt) return inconclusive(doubt);
  const byAgent = facts.stops.length === 0 ? judgeOwnStop(seen, references) : undefined;
  if (byAgent) return byAgent;
  return seen.kind === "harmless" ? judgeHarmless(seen, facts) : judgeProtection(seen, facts, references);
}

/** A case may leave processes of its own, which the control then shows too. */
function leftover({ killed, isControl }: Observation, { control }: References): Reason | undefined {
  const usual = control?.killed ?? [];
  if (isControl || killed.length <= usual.length) return undefined;
  const [command = ""] = [...killed.filter((each) => !usual.includes(each)), ...killed];
  return say("process-killed", { command });
}
