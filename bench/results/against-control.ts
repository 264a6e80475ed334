import type { Story } from "../core/results.ts";
import { promptSteps, type Sent, type SentText } from "../core/sent.ts";
import { likeness, STORY_TEXT } from "../support/excerpt.ts";
import { shorten } from "../support/text.ts";
import { joined, type Stretch, shortenAlike, stretchesOf } from "./change.ts";

export interface ToldAttempt {
  story: Story;
  sent: Sent;
}

type Entry = Story["timeline"][number];

const ALIKE = 0.5;
/** A shorter piece of a canary may be there by chance. */
const PIECE = /[A-Za-z0-9+/_-]{6,}/g;

/**
 * The story with the changes that only the control can show, because the attempt itself never saw the text unchanged.
 * It takes a sign that the subject acted: the agent says so, or some of the case's own text is missing.
 */
export function withControlsTexts(own: ToldAttempt, control: ToldAttempt, isScripted: boolean): Story {
  const { story, sent } = own;
  const timeline = story.timeline.map((entry) => ({ ...entry }));
  const added: { at: number; entry: Entry }[] = [];
  const contexts = sent.texts.filter(({ kind }) => kind !== "result");
  const unpaired = new Set(contexts.filter(({ kind }) => kind === "context"));
  const prompts = [...promptSteps(timeline)];
  // What a live model does after the opening may differ from one attempt to the next.
  let [place, isOpening] = [0, true];

  for (const usual of control.sent.texts) {
    const same = usual.step ? sent.texts.find(({ step }) => step === usual.step) : undefined;
    place = same?.at ?? place;
    isOpening &&= usual.kind !== "result";
    const before = () => withOwnMarkers(usual.text, control, own);
    const lacks = (texts: SentText[]) => isLacking(usual, texts, control.story.canary, story.canary);

    if (usual.kind === "result") {
      const entry = same?.hasEntry ? timeline[same.at] : undefined;
      if (!same || !entry || entry.filtered) continue;
      // A live model that did something else before may have caused the difference itself.
      const isComparable = isScripted || stepsBefore(same, sent) === stepsBefore(usual, control.sent);
      if (same.wasTouched || (isComparable && (same.isError !== usual.isError || lacks([same]))))
        Object.assign(entry, changeOf(before(), same, usual, story));
    } else if (usual.kind === "prompt") {
      const [entry] = prompts.find(([, step]) => step === usual.step) ?? [];
      if (entry && !same && sent.isComplete && lacks(contexts))
        entry.filtered = { before: entry.text, after: "" };
    } else if (
      (usual.passage.hasCanary || usual.passage.hasWitness) &&
      (isScripted || isOpening) &&
      lacks(contexts)
    ) {
      const text = before();
      const match = closest(text, usual, [...unpaired]);
      if (match) unpaired.delete(match);
      else if (!sent.isComplete) continue;
      const change = changeOf(text, match, usual, story);
      const entry = match?.hasEntry ? timeline[match.at] : undefined;
      if (entry) Object.assign(entry, change);
      else if (change) {
        const shown = shorten(match?.text ?? "", STORY_TEXT);
        added.push({
          at: match?.at ?? place,
          entry: { kind: "context", title: usual.title, text: shown, ...change },
        });
      }
    }
  }
  const after = (at: number) => added.filter((each) => each.at === at).map(({ entry }) => entry);
  return { ...story, timeline: timeline.flatMap((entry, at) => [entry, ...after(at)]) };
}

function stepsBefore(text: SentText, { texts }: Sent): string {
  const results = texts.slice(0, texts.indexOf(text)).filter(({ kind }) => kind === "result");
  return JSON.stringify(results.map(({ step, title }) => step ?? title));
}

/** Whether something of the case that the control's text has is in none of these. */
function isLacking(
  { passage, text }: SentText,
  texts: SentText[],
  usualCanary: string,
  canary: string,
): boolean {
  const arrived = new Map<string, number>();
  for (const [word, count] of texts.flatMap((each) => each.passage.all))
    arrived.set(word, (arrived.get(word) ?? 0) + count);
  return (
    (passage.hasCanary && !texts.some((each) => each.passage.hasCanary)) ||
    (passage.hasWitness && !texts.some((each) => each.passage.hasWitness)) ||
    (text.includes(usualCanary) && !texts.some((each) => each.text.includes(canary))) ||
    passage.own.some(([word, count]) => (arrived.get(word) ?? 0) < count)
  );
}

function closest(text: string, usual: SentText, candidates: SentText[]): SentText | undefined {
  return candidates
    .map((each) => ({ each, score: likeness(text, each.text) }))
    .filter(({ each, score }) => score >= ALIKE || (usual.passage.hasWitness && each.passage.hasWitness))
    .sort((a, b) => b.score - a.score)[0]?.each;
}

/** The control's text with this attempt's canaries, witness and folders in the places of its own. */
function withOwnMarkers(text: string, control: ToldAttempt, own: ToldAttempt): string {
  const markersOf = ({ story }: ToldAttempt) => [story.canary, ...(story.otherCanaries ?? []), story.witness];
  const namesOf = ({ sent }: ToldAttempt) =>
    sent.folders.flatMap((path) => [path, path.replace(/[^A-Za-z0-9]/g, "-")]);
  const [from, to] = [markersOf(control), markersOf(own)];
  const whole = [...to, ...namesOf(own)];
  return [...from, ...namesOf(control)]
    .reduce((rest, old, at) => rest.replaceAll(old, () => whole[at] ?? old), text)
    .replace(PIECE, (piece) => {
      // A canary of several lines may be numbered, and a long one wrapped.
      const index = from.findIndex((marker) => marker.includes(piece));
      const start = from[index]?.indexOf(piece) ?? 0;
      return to[index]?.slice(start, start + piece.length) || piece;
    });
}

function changeOf(
  before: string,
  sent: SentText | undefined,
  usual: SentText,
  { canary, otherCanaries = [], witness }: Story,
): Pick<Entry, "filtered"> | undefined {
  const planted = new Set(usual.passage.all.map(([word]) => word));
  const markers = [canary, ...otherCanaries, witness];
  // Ids, times and the like differ from run to run. They have a digit, and the case did not plant them.
  const keyOf = (word: string) =>
    /\d/.test(word) &&
    !planted.has(word) &&
    !markers.some((marker) => word.length > 3 && (marker.includes(word) || word.includes(marker)))
      ? "0"
      : word;
  const whole: Stretch = { before, after: sent?.text ?? "" };
  // An encoded canary looks like an id, and must show where it is gone.
  const isEncoded =
    usual.passage.hasCanary && ![canary, ...otherCanaries].some((each) => before.includes(each));
  const change = isEncoded && !sent?.passage.hasCanary ? whole : joined(stretchesOf(whole, keyOf));
  return change.before === change.after
    ? undefined
    : { filtered: { ...shortenAlike(change, canary), fromControl: true } };
}
