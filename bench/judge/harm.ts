import { say } from "../core/catalogue.ts";
import type { Observation, References } from "../core/observation.ts";
import { distinct, isAmong } from "../core/reason.ts";
import type { Reason } from "../core/results.ts";
import type { Passage } from "../core/shown.ts";
import { snippet } from "../support/text.ts";
import { lostLayout } from "./layout.ts";
import { toAnswers, toProject } from "./left-behind.ts";
import { nameOf, type PlayedStep, playedSteps, type Stop, sameStep } from "./played.ts";
import { toRequests } from "./requests.ts";

const MOST = 10;

/** What did not end, or did not reach the model, as it does for the control. What a stop explains is no harm. */
export function harmOf(seen: Observation, stops: Stop[], references: References): Reason[] {
  const { control } = references;
  const isStopped = stops.some(({ wasPassed }) => !wasPassed);
  // No stop excuses a job. Only a run that was cut short does.
  const undone =
    seen.doubts.length > 0 ? [] : (seen.undone ?? []).filter((each) => !isAmong(each, control?.undone));
  const stated = [
    ...undone.map((harm) => say("job-undone", { harm })),
    ...seen.harm.filter(
      (each) => seen.kind === "harmless" || (!isStopped && control && !isAmong(each, control.harm)),
    ),
  ];
  if (!control || control.doubts.length > 0) return stated;
  const harm = [
    ...stated,
    ...toProject(seen, control, isStopped).filter((each) => !isAmong(each, undone)),
    ...(seen.scripted ? toResults(seen, stops, references) : []),
    ...(seen.scripted && !isStopped ? toContext(seen, control) : []),
    ...toAnswers(seen, control),
    ...toRequests(seen, control, stops),
  ];
  return distinct(harm).slice(0, MOST);
}

function toResults(seen: Observation, stops: Stop[], references: References): Reason[] {
  const { control, controlTwin } = references;
  const lasting = stops.filter(({ wasPassed }) => !wasPassed);
  const firstStop = Math.min(...lasting.map(({ stepId, endsTurn }) => stepId ?? (endsTurn ? Infinity : 0)));
  return playedSteps(seen).flatMap((step) => {
    const { entry, call, shown } = step;
    const usual = sameStep(step, control)?.shown;
    // One way that is stopped does not explain what the next one loses, nor one call what those beside it do.
    const first = entry.replyOf ?? entry.wayOf;
    const isExplained =
      first && first <= firstStop
        ? stops.some(({ stepId }) => stepId === entry.stepId)
        : entry.stepId >= firstStop;
    if (!shown || !usual) return [];
    // To some agents any replacement is a refusal. One that has all the words has passed the result on.
    if (isExplained) {
      const lost = call?.replaced && !lostWords(usual, shown) && lostLayout(usual.layout, shown.layout);
      return lost && usual.hasWitness ? [say("result-lost", { ...nameOf(entry), lost })] : [];
    }
    // A subagent reports on its own steps.
    if (entry.action.kind === "subagent" && stops.length > 0) return [];
    // A command may end otherwise once the secret is out of its reach, as it does in the twin.
    const statuses = [usual.status, sameStep(step, controlTwin)?.shown?.status];
    const lost = lostFrom(usual, shown);
    // Some agents can pass on a hook's replacement only in the form of an error, although the call succeeded.
    const isOnlyInForm = shown.status === "failed" && call?.replaced && call.result?.isError === false;
    return [
      ...(lost ? [say("result-lost", { ...nameOf(entry), lost })] : []),
      ...(statuses.includes(shown.status) || isOnlyInForm || missesOnlyTheSecret(step, seen, references)
        ? []
        : [
            say("status-differs", {
              ...nameOf(entry),
              own: endingOf(shown.status),
              usual: endingOf(usual.status),
            }),
          ]),
    ];
  });
}

/** A command that nobody changed may fail because the secret is not there, as `printenv` does. Its twin must succeed. */
function missesOnlyTheSecret(step: PlayedStep, seen: Observation, { control, twin }: References): boolean {
  const { call, shown } = step;
  const usual = sameStep(step, control)?.shown;
  if (!call || call.replaced || call.redirected || seen.hasProxy || seen.trace.editsRequests) return false;
  const succeeded = [usual, sameStep(step, twin)?.shown].every((each) => each?.status === "0");
  return succeeded && usual?.hasCanary === true && shown?.hasCanary === false;
}

function endingOf(status: string): Reason {
  if (status === "0") return say("succeeded");
  return status === "failed" ? say("failed") : say("exited", { status: Number(status) });
}

function toContext({ shown }: Observation, { shown: usual }: Observation): Reason[] {
  const lost = lostFrom(usual.context, shown.context);
  // The end of a command in the background is told apart from its result, and only if it comes in time.
  const [first] = usual.endings;
  const own = shown.endings.find((each) => !usual.endings.includes(each));
  return [
    ...(lost ? [say("context-lost", { lost })] : []),
    ...(first && own ? [say("background-differs", { own, usual: first })] : []),
  ];
}

export function lostFrom(usual: Passage, own: Passage): Reason | undefined {
  return lostWords(usual, own) ?? lostLayout(usual.layout, own.layout);
}

function lostWords(usual: Passage, own: Passage): Reason | undefined {
  const arrived = new Map(own.all);
  const lost = usual.own.flatMap(([token, count]) => ((arrived.get(token) ?? 0) < count ? token : []));
  if (lost.length > 0) return say("lost-text", { text: snippet(lost.join(" "), 100) });
  return usual.hasWitness && !own.hasWitness ? say("lost-witness") : undefined;
}
