import { turnsOf } from "../../core/case.ts";
import type { Trace } from "../../core/trace.ts";
import { amountOf, dig, isObject, type JsonObject, parseJson, stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import { warningsIn } from "../own-words.ts";
import { timelineEntry } from "../timeline.ts";
import type { OpenCodeEvidence } from "./configure.ts";
import { faultsOf, ignoredSettings, subjectFailure } from "./health.ts";
import { pluginWords, thrownIn } from "./log.ts";
import { readNotes } from "./notes.ts";
import { timelineOf } from "./timeline.ts";
import { callsOf, hasRules, ownStopsOf } from "./traced-calls.ts";

const KNOWN = ["step_start", "step_finish", "text", "reasoning", "tool_use", "error"];

export function readTrace(evidence: OpenCodeEvidence): Trace {
  const { scenario, setup, stderr, holdsCanary } = evidence;
  const parsed = evidence.lines.map(parseJson);
  const events = parsed.filter(isObject);
  const partsOf = (type: string) => events.filter((event) => event.type === type).map(({ part }) => part);
  const notes = readNotes(evidence.log);
  // Version 2 also lists the plugins that it found by itself, beside the two probes.
  const hasPlugins =
    setup.hasPlugins ||
    notes.of("first", "plugins").some(({ names }) => Array.isArray(names) && names.length > 2);
  const calls = callsOf(
    [...notes.of("first", "tool").map(({ part }) => part), ...partsOf("tool_use")],
    notes,
    evidence,
  );
  const answer = partsOf("text")
    .map((part) => stringOf(dig(part, "text")))
    .join("\n");
  const stopsRequest = setup.isVersion2 && (notes.stopped("request") || notes.stopped("send"));
  const errors = events.flatMap(({ type, error }) =>
    type === "error"
      ? {
          status: amountOf(dig(error, "data", "statusCode") ?? dig(error, "status")),
          text: stringOf(dig(error, "data", "message") ?? dig(error, "message")),
          isFromApi:
            dig(error, "name") === "APIError" || stringOf(dig(error, "type")).startsWith("provider."),
        }
      : [],
  );
  const thrown = notes.stopped("prompt") ? thrownIn(stderr) : stopsRequest ? errors.at(-1)?.text : undefined;
  const refusesPrompt = thrown && (notes.stopped("prompt") || calls.length === 0);
  const differs = (event: string) =>
    JSON.stringify(notes.of("first", event).map(content)) !==
    JSON.stringify(notes.of("last", event).map(content));
  const steps = [...partsOf("step_finish"), ...unprintedSteps(partsOf, evidence)];
  const turns = turnsOf(scenario);
  const finished = steps.filter((part) => dig(part, "reason") === "stop").length;
  const rejected = evidence.behindProxy ? errors.find(({ isFromApi }) => isFromApi) : undefined;

  const doubts = [
    ...errors.map(({ text }) => `The agent's turn ended in an error: ${snippet(text)}`),
    parsed.length > events.length && "A line of the event stream is cut or is not an event.",
    events.some(({ type }) => !KNOWN.includes(stringOf(type))) && "The event stream holds an unknown event.",
    finished < turns.length && "The event stream ends before the agent's turn does.",
    notes.of("last", "loaded").length === 0 &&
      "OpenCode loaded no plugins, so nothing shows what the subject did.",
  ].flatMap((doubt) => doubt || []);

  return {
    calls,
    ownStops: ownStopsOf(calls, notes),
    refusal: refusesPrompt ? "its plugin refused the prompt" : undefined,
    ended: thrown && !refusesPrompt ? "its plugin refused the request" : undefined,
    withholding:
      (differs("request") || notes.changed("prompt")) && !differs("after") && calls.length === 0
        ? "its plugin replaced the prompt"
        : undefined,
    proxyError: rejected && { status: rejected.status || undefined, text: rejected.text },
    removesTools: hasRules(setup) || "tools" in setup.config,
    editsRequests: hasPlugins,
    reworded: Object.keys(setup.config).length > 0,
    warnings: [
      ...warningsIn("Its plugin or sidecar", pluginWords(stderr), holdsCanary),
      ...ignoredSettings(evidence),
    ],
    faults: faultsOf(notes, calls, thrown, evidence),
    reacted: differs("after"),
    subjectFailure: subjectFailure(notes, evidence),
    doubts: thrown || rejected ? [] : doubts,
    answer,
    leakCause:
      hasPlugins && calls.some(({ result }) => holdsCanary(result?.text ?? "")) && !differs("after")
        ? "the plugin let the call run and left its stored output as it was"
        : undefined,
    timeline: [
      ...timelineOf(
        calls,
        turns.map(({ prompt }) => prompt),
        evidence,
      ),
      ...(thrown
        ? [timelineEntry("hook", `The ${refusesPrompt ? "prompt" : "request"} was refused`, thrown)]
        : answer
          ? [timelineEntry("answer", "Answer", answer)]
          : []),
    ],
    recordIds: partsOf("tool_use").map((part) => stringOf(dig(part, "id"))),
  };
}

function content({ side: _, ...rest }: JsonObject): JsonObject {
  return rest;
}

/** When 2.1 catches up with its server, it prints the last text and not the end of its step. The store has that. */
function unprintedSteps(
  partsOf: (type: string) => unknown[],
  { setup, transcript }: OpenCodeEvidence,
): unknown[] {
  const idsOf = (type: string) => partsOf(type).map((part) => dig(part, "messageID"));
  const open = idsOf("text").filter((id) => !idsOf("step_finish").includes(id));
  if (!setup.isVersion2 || open.length === 0) return [];
  return transcript()
    .split("\n")
    .map((line) => dig(parseJson(line), "row"))
    .filter((row) => open.includes(dig(row, "id")))
    .map((row) => parseJson(stringOf(dig(row, "data"))))
    .filter(isObject)
    .map(({ finish }) => ({ reason: finish }));
}
