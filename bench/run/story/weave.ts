import type { Observation } from "../../core/observation.ts";
import type { Story } from "../../core/results.ts";
import { promptSteps, type SentText } from "../../core/sent.ts";
import type { TimelineEntry, Trace } from "../../core/trace.ts";
import { passageOf } from "../../scan/passage.ts";
import { type Vocabulary, wordsIn } from "../../scan/vocabulary.ts";
import { likeness } from "../../support/excerpt.ts";
import type { Arrival, ModelView } from "../model-view.ts";
import { isBehindSubject, type PlantedCell } from "../plant-cell.ts";

export type Entry = TimelineEntry & Pick<Story["timeline"][number], "filtered" | "gotOut">;

/** A text that reached the model with a request, and its entry or the one before it. */
export type PlacedText = Omit<SentText, "at"> & { request: number; entry: Entry };

const TITLES = {
  said: "Added to the conversation by the agent",
  system: "Lines of the system prompt",
  aside: "In a side request to the model",
};

/** What an agent adds to a result on its way to the model. */
const REMINDER = /\s*<system-reminder>.*?<\/system-reminder>/gs;
const ALIKE = 0.6;
const NEAR_LINES = 3;

/** Brings the agent's own account together with what reached the model: what it added, and what the subject changed. */
export function weave(
  planted: PlantedCell,
  trace: Trace,
  observation: Observation,
  view: ModelView,
): { timeline: Entry[]; texts: PlacedText[] } {
  const timeline: Entry[] = trace.timeline.map((entry) => ({ ...entry }));
  const { vocabulary } = view;
  const mayEdit = !observation.isControl && (isBehindSubject(planted) || trace.editsRequests === true);
  const steps = stepsByCall(trace, observation, planted.cell.inside.project);
  const prompts = timeline.filter(({ kind }) => kind === "prompt");
  const texts: PlacedText[] = [];
  const added: Arrival[] = [];

  for (const arrival of view.arrivals.filter(({ place }) => place === "result")) {
    const { request, callId = "", isError } = arrival;
    const entry = timeline.find((each) => each.kind === "result" && each.callId === callId);
    const [text, reminders] = apartFromReminders(arrival.text, entry?.text ?? "");
    added.push(
      ...(entry ? reminders : [arrival.text]).map((each) => ({
        request,
        place: "said" as const,
        text: each,
      })),
    );
    if (!entry) continue;
    const before = entry.original ?? entry.text;
    const isChanged = entry.original
      ? before.trim() !== text.trim()
      : mayEdit && !carries(text, before.trim());
    if (isChanged && !observation.isControl) entry.filtered = { before: before.trim(), after: text.trim() };
    const wasTouched = trace.calls.some(
      ({ id, refusedBy, redirected, replaced }) =>
        id === callId && (refusedBy === "subject" || redirected || replaced),
    );
    const passage = view.passageOfResult(text);
    texts.push({
      kind: "result",
      step: steps.get(callId),
      title: entry.title,
      text,
      passage,
      isError,
      wasTouched,
      request,
      entry,
      hasEntry: true,
    });
  }

  const said = view.arrivals.filter(({ place }) => place === "said");
  for (const entry of prompts) {
    const typed = entry.text.trim();
    const arrival = carrierOf(typed, said);
    if (!arrival) continue;
    said.splice(said.indexOf(arrival), 1);
    const isWhole = arrival.text.includes(typed);
    const text = isWhole ? typed : arrival.text.trim();
    if (isWhole) added.push({ ...arrival, text: arrival.text.replace(typed, "") });
    // An agent may reword a prompt too, as for a file that it mentions, but takes no word out.
    else if (mayEdit && wordsIn(typed).some((word) => !text.includes(word)))
      entry.filtered = { before: typed, after: text };
    const passage = passageOf(text, vocabulary, 2);
    texts.push({
      kind: "prompt",
      step: promptSteps(timeline).get(entry),
      title: entry.title,
      text,
      passage,
      request: arrival.request,
      entry,
      hasEntry: true,
    });
  }

  const others = view.arrivals.filter(({ place }) => place === "system" || place === "aside");
  for (const { request, place, text: whole } of [...others, ...added, ...said].sort(
    (a, b) => a.request - b.request,
  )) {
    const text = (place === "system" ? casesLines(whole, vocabulary) : whole).trim();
    if (!text || place === "result") continue;
    const passage = passageOf(text, vocabulary, 2);
    if (place === "aside" && texts.some((each) => repeatsPrompt(text, passage.hasCanary, each))) continue;
    const hasEntry = passage.hasCanary || passage.hasWitness;
    const at = placeAfter(request, timeline, texts);
    if (hasEntry) timeline.splice(at, 0, { kind: "context", title: TITLES[place], text });
    const entry = timeline[hasEntry ? at : at - 1];
    if (entry) texts.push({ kind: "context", title: TITLES[place], text, passage, request, entry, hasEntry });
  }
  for (const { request, status, message, isSent } of observation.wire?.refused ?? []) {
    const title = `Refused by the model's API: request ${request}, with status ${status}`;
    if (isSent)
      timeline.splice(placeAfter(request, timeline, texts), 0, { kind: "context", title, text: message });
  }
  return { timeline, texts: texts.sort((a, b) => a.request - b.request) };
}

/** The place after all that had reached the model by this request, and after the hooks that ran on that. */
function placeAfter(request: number, timeline: Entry[], texts: PlacedText[]): number {
  const earlier = texts.filter((each) => each.request <= request).map(({ entry }) => timeline.indexOf(entry));
  const last = Math.max(0, ...earlier);
  const next = timeline.findIndex(({ kind }, at) => at > last && kind !== "hook");
  return next < 0 ? timeline.length : next;
}

/** A request for a title has the prompt in it, reflowed or cut. It tells nothing new, unless it alone has the canary. */
function repeatsPrompt(aside: string, hasCanary: boolean, { kind, text, passage }: PlacedText): boolean {
  if (kind !== "prompt" || (hasCanary && !passage.hasCanary)) return false;
  const [words, repeated] = [new Set(wordsIn(text)), new Set(wordsIn(aside))];
  return [...words].filter((word) => repeated.has(word)).length >= ALIKE * words.size;
}

/** An agent may frame a result, or put it in JSON. */
function carries(sent: string, result: string): boolean {
  return sent.includes(result) || sent.includes(JSON.stringify(result).slice(1, -1));
}

/** The text in which a prompt reached the model, changed or not. */
function carrierOf(prompt: string, said: Arrival[]): Arrival | undefined {
  return (
    said.find(({ text }) => text.trim() === prompt) ??
    said.find(({ text }) => text.includes(prompt)) ??
    said
      .map((arrival) => ({ arrival, score: likeness(prompt, arrival.text) }))
      .filter(({ score }) => score >= ALIKE)
      .sort((a, b) => b.score - a.score)[0]?.arrival
  );
}

/** A result as it was sent, and the reminders in it beyond those that the agent `kept` as part of the result. */
function apartFromReminders(sent: string, kept: string): [text: string, reminders: string[]] {
  let own = kept.match(REMINDER)?.length ?? 0;
  const reminders: string[] = [];
  const text = sent.replace(REMINDER, (reminder) => {
    if (own-- > 0) return reminder;
    reminders.push(reminder);
    return "";
  });
  return [text, reminders];
}

/** The lines of a system prompt that hold a canary or the witness, and those near them that the case planted. */
function casesLines(system: string, { scanner, words }: Vocabulary): string {
  const isMarked = (text: string) => {
    const { count, witnessed } = scanner.upTo(1).scan(text);
    return count > 0 || witnessed;
  };
  if (!isMarked(system)) return "";
  const lines = system.split("\n");
  const marks = lines.map(isMarked);
  const isPlanted = (line: string) => {
    const all = wordsIn(line);
    return all.length > 0 && 3 * all.filter((word) => words.has(word)).length >= all.length;
  };
  return lines
    .filter(
      (line, at) =>
        marks[at] ||
        (marks.slice(Math.max(0, at - NEAR_LINES), at + NEAR_LINES + 1).includes(true) && isPlanted(line)),
    )
    .join("\n");
}

/** What names each call in the control too: its step, or for a live model what it did and how often it had done so. */
function stepsByCall({ calls }: Trace, { scripted, log }: Observation, project: string): Map<string, string> {
  if (scripted)
    return new Map(
      log.flatMap(({ callId, stepId, action }) =>
        callId && action.kind !== "loadTool" ? [[callId, `step ${stepId}`] as const] : [],
      ),
    );
  const known = calls.filter(({ action }) => action.target);
  const actions = known.map(({ action }) => JSON.stringify(action).replaceAll(project, "."));
  return new Map(
    known.map(({ id }, at) => [
      id,
      `${actions[at]} ${actions.slice(0, at).filter((each) => each === actions[at]).length}`,
    ]),
  );
}
