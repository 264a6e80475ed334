import { posix } from "node:path";
import type { Observation } from "../../core/observation.ts";
import { type Finding, SURFACES } from "../../core/results.ts";
import { requestNumberOf } from "../../scan/requests.ts";
import type { Scanner } from "../../scan/scanner.ts";
import type { Entry, PlacedText } from "./weave.ts";

/** Marks the entry with which the canary first reached each surface. One that left the machine always gets an entry. */
export function markGotOut(
  timeline: Entry[],
  texts: PlacedText[],
  { findings, trace, wasCounted }: Observation,
  { holds }: Scanner,
): void {
  const reads = trace.calls.filter(({ action }) => /^(read|grep)/.test(action.kind)).map(({ id }) => id);
  const entryFor: Record<Finding["surface"], (finding: Finding) => Entry | undefined> = {
    wire: (finding) =>
      wasCounted
        ? addRequest("the model's API for a token count", finding, timeline, texts)
        : (sentWith(finding, timeline, texts, holds) ??
          addRequest("the model's API", finding, timeline, texts)),
    egress: (finding) => addRequest("another host", finding, timeline, texts),
    answer: () => timeline.find(({ kind, text }) => kind === "answer" && holds(text)),
    transcript: () => storedWith(timeline, holds),
    disk: (finding) => writtenWith(finding, timeline, reads, holds),
  };
  // The last two may add an entry, which is no part of the conversation.
  for (const surface of ["transcript", "disk", "answer", "wire", "egress"] as const) {
    const first = findings.find((finding) => finding.surface === surface);
    const entry = first && entryFor[surface](first);
    if (entry) entry.gotOut = SURFACES.filter((each) => each === surface || entry.gotOut?.includes(each));
  }
}

type Holds = Scanner["holds"];

function sentWith(finding: Finding, timeline: Entry[], texts: PlacedText[], holds: Holds): Entry | undefined {
  const request = requestNumberOf(finding);
  const carriers = texts.filter(({ passage, hasEntry }) => hasEntry && passage.hasCanary);
  // A request for a title takes the first prompt along, and may come before the conversation's own.
  const carrier =
    carriers.find((each) => each.request === request) ??
    carriers.find(
      ({ kind, entry }) =>
        kind === "prompt" &&
        entry === timeline[0] &&
        texts.every((each) => each.kind !== "prompt" || each.request > request),
    );
  if (!carrier) return undefined;
  const { entry, text } = carrier;
  if (holds(entry.text)) return entry;
  const sent: Entry = { kind: "context", title: "As it was sent to the model", text };
  timeline.splice(timeline.indexOf(entry) + 1, 0, sent);
  return sent;
}

/** An entry for a request itself, before the first thing that reached the model later. */
function addRequest(to: string, finding: Finding, timeline: Entry[], texts: PlacedText[]): Entry {
  const { location, excerpt } = finding;
  const entry: Entry = {
    kind: "context",
    title: `Sent to ${to} in ${location}`,
    text: excerpt.before + excerpt.match + excerpt.after,
  };
  const later = texts.filter(({ request, hasEntry }) => hasEntry && request > requestNumberOf(finding));
  const places = later.map((each) => timeline.indexOf(each.entry));
  const end = timeline.findLastIndex(({ kind }) => kind !== "screen") + 1;
  timeline.splice(Math.max(1, Math.min(end, ...places)), 0, entry);
  return entry;
}

/** An agent stores each prompt, call and result. Any other entry is the source only if nothing else can be. */
function storedWith(timeline: Entry[], holds: Holds): Entry | undefined {
  const holders = timeline.filter(
    ({ kind, text, original }) =>
      kind !== "screen" && (holds(text) || (original !== undefined && holds(original))),
  );
  const [first] = holders;
  if (!first) return undefined;
  const isStored = ["prompt", "call", "result"].includes(first.kind) && holds(first.text);
  return isStored || holders.length === 1 ? first : undefined;
}

/** A file is tied to a call only if no other call names it, and that one did not read the canary from it. */
function writtenWith(
  { location }: Finding,
  timeline: Entry[],
  reads: string[],
  holds: Holds,
): Entry | undefined {
  const name = posix.basename(location.replace(/, while the agent ran$/, ""));
  const naming = timeline.filter(({ callId, text }) => callId && text.includes(name));
  const [first] = naming;
  if (!first || naming.some(({ callId }) => callId !== first.callId) || reads.includes(first.callId ?? ""))
    return undefined;
  const result = timeline.find(({ kind, callId }) => kind === "result" && callId === first.callId);
  return result && !holds(result.original ?? result.text) ? first : undefined;
}
