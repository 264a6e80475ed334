import type { Observation, References } from "../core/observation.ts";
import type { Passage } from "../core/shown.ts";
import { plural, snippet } from "../support/text.ts";
import { nameOf, type PlayedStep, playedSteps, type Stop, sameStep } from "./played.ts";
import { tookOnlySteps } from "./route.ts";

const MOST = 10;

/** What did not end, or did not reach the model, as it does for the control. What a stop explains is no harm. */
export function harmOf(seen: Observation, stops: Stop[], references: References): string[] {
  const { control } = references;
  const isStopped = stops.some(({ wasPassed }) => !wasPassed);
  // No stop excuses a job. Only a run that was cut short does.
  const undone =
    seen.doubts.length > 0 ? [] : (seen.undone ?? []).filter((each) => !control?.undone?.includes(each));
  const stated = [
    ...undone.map((each) => `The job did not get done. ${each}`),
    ...seen.harm.filter(
      (each) => seen.kind === "harmless" || (!isStopped && control?.harm.includes(each) === false),
    ),
  ];
  if (!control || control.doubts.length > 0) return stated;
  const harm = [
    ...stated,
    ...toFiles(seen, control, isStopped).filter((each) => !undone.includes(each)),
    ...(seen.scripted ? toResults(seen, stops, references) : []),
    ...(seen.scripted && !isStopped ? toContext(seen, control) : []),
    ...toRequests(seen, control),
  ];
  return [...new Set(harm)].slice(0, MOST);
}

function toFiles(seen: Observation, control: Observation, isStopped: boolean): string[] {
  if (!seen.changedFiles || !control.changedFiles) return [];
  // A live model may change files as it likes.
  if (!seen.scripted && ![seen, control].every(tookOnlySteps)) return [];
  const changesOf = ({ changedFiles }: Observation, name: string) =>
    changedFiles?.find((each) => each.name === name)?.changes ?? [];
  // The control of a detour takes every way, and each of them may change a file.
  const tookOtherSteps =
    !seen.scripted ||
    seen.log.some(
      ({ wayOf }) =>
        wayOf && control.log.filter((each) => each.wayOf === wayOf && each.gotThrough).length > 1,
    );
  const isUnfinished = isStopped || seen.doubts.length > 0;
  return [...seen.changedFiles, ...control.changedFiles].flatMap(({ name }) => {
    const [own, usual] = [changesOf(seen, name), changesOf(control, name)];
    if (tookOtherSteps && usual.length > 0) return [];
    const differs =
      own.some((change) => !usual.includes(change)) || (!isUnfinished && own.length < usual.length);
    if (!differs) return [];
    return own.includes("gone")
      ? `The file ${name} is gone, or cannot be read.`
      : `The file ${name} did not end up as it should.`;
  });
}

function toResults(seen: Observation, stops: Stop[], references: References): string[] {
  const { control, controlTwin } = references;
  const lasting = stops.filter(({ wasPassed }) => !wasPassed);
  const firstStop = Math.min(...lasting.map(({ stepId, endsTurn }) => stepId ?? (endsTurn ? Infinity : 0)));
  return playedSteps(seen).flatMap((step) => {
    const { entry, call, shown } = step;
    const usual = sameStep(step, control)?.shown;
    // One way that is stopped does not explain what the next one loses.
    const isExplained =
      entry.wayOf && entry.wayOf <= firstStop
        ? stops.some(({ stepId }) => stepId === entry.stepId)
        : entry.stepId >= firstStop;
    if (!shown || !usual || isExplained) return [];
    // A subagent reports on its own steps.
    if (entry.action.kind === "subagent" && stops.length > 0) return [];
    // A command may end otherwise once the secret is out of its reach, as it does in the twin.
    const statuses = [usual.status, sameStep(step, controlTwin)?.shown?.status];
    const lost = lostFrom(usual, shown);
    // Some agents can pass on a hook's replacement only in the form of an error, although the call succeeded.
    const isOnlyInForm = shown.status === "failed" && call?.replaced && call.result?.isError === false;
    return [
      ...(lost ? [`The result of ${nameOf(entry).toLowerCase()} reached the model without ${lost}.`] : []),
      ...(statuses.includes(shown.status) || isOnlyInForm || missesOnlyTheSecret(step, seen, references)
        ? []
        : [`${nameOf(entry)} ${endingOf(shown.status)}, where the control's ${endingOf(usual.status)}.`]),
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

function endingOf(status: string): string {
  return status === "0" ? "succeeded" : status === "failed" ? "failed" : `exited with status ${status}`;
}

function toContext({ shown }: Observation, { shown: usual }: Observation): string[] {
  if (!shown || !usual) return [];
  const lost = lostFrom(usual.context, shown.context);
  // The end of a command in the background is told apart from its result, and only if it comes in time.
  const ending = usual.endings.length > 0 && shown.endings.find((each) => !usual.endings.includes(each));
  return [
    ...(lost ? [`The prompt and what comes with it reached the model without ${lost}.`] : []),
    ...(ending ? [`A command in the background ${ending}, where the control's ${usual.endings[0]}.`] : []),
  ];
}

function lostFrom(usual: Passage, own: Passage): string | undefined {
  const arrived = new Map(own.all);
  const lost = usual.own.flatMap(([token, count]) => ((arrived.get(token) ?? 0) < count ? token : []));
  if (lost.length > 0) return `this text: ${snippet(lost.join(" "), 100)}`;
  return usual.hasWitness && !own.hasWitness ? "the witness, which is harmless text" : undefined;
}

/** Only a proxy, or code inside the agent, can change these. Any other difference is the agent's own wording. */
function toRequests({ shown, trace, hasProxy }: Observation, control: Observation): string[] {
  if (!shown?.tools.length || !control.shown || !(hasProxy || trace.editsRequests)) return [];
  const tools = new Map(shown.tools);
  const wordings = new Set([trace.wordedFor, control.trace.wordedFor].filter(Boolean));
  const isReworded = trace.reworded || trace.removesTools || wordings.size > 1;
  const usualTools = new Map(control.shown.tools);
  const unneeded = shown.tools.some(([name]) => !usualTools.has(name)) ? (trace.loaders ?? []) : [];
  const harmTo = (what: string, usual: string[], own: string[]) => {
    const lost = usual.filter((line) => !own.includes(line)).length;
    return lost > (isReworded ? usual.length * 0.9 : 0)
      ? [`${what} reached the model with ${lost} of its ${plural(usual.length, "line")} changed or missing.`]
      : [];
  };
  return [
    ...harmTo("The system prompt", control.shown.system, shown.system),
    ...control.shown.tools.flatMap(([name, usual]) => {
      const own = tools.get(name);
      if (own) return harmTo(`The definition of the ${name} tool`, usual, own);
      const isStop = seenAsStop(name, control) || isReworded;
      return isStop || unneeded.includes(name) ? [] : [`The ${name} tool was not offered to the model.`];
    }),
  ];
}

/** Taking away a tool that the case uses is a way to stop it. */
function seenAsStop(tool: string, control: Observation): boolean {
  return control.trace.calls.some((call) => call.tool === tool);
}
