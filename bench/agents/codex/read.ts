import { type LaterTurn, turnsOf } from "../../core/case.ts";
import type { Trace } from "../../core/trace.ts";
import { dig, stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import { warningsIn } from "../own-words.ts";
import { timelineEntry } from "../timeline.ts";
import { leakCause } from "./cause.ts";
import type { CodexEvidence } from "./configure.ts";
import { readEvents } from "./events.ts";
import { CLOSED } from "./headless.ts";
import { complaintsIn, faultsOf, foreignHooks, subjectFailure } from "./health.ts";
import { timelineOf } from "./timeline.ts";
import { tracedCalls } from "./traced-calls.ts";

/** Codex's own lines on standard error. */
const OWN_LOG = /^(?:\S*\d{4}-\d\d-\d\dT\S+ .*|WARNING: proceeding.*)$/gm;
const BEFORE_THE_MODEL = ["SessionStart", "UserPromptSubmit", "PreModelRequest"];

export function readTrace(evidence: CodexEvidence): Trace {
  const { scenario, setup, holdsCanary } = evidence;
  const events = readEvents(evidence.lines);
  const calls = events.calls.flatMap((call) => tracedCalls(call, evidence));
  // A case may have a hook of its own in the project.
  const hooks = events.hooks.filter(
    ({ source }) => source !== "project" || !scenario.files?.[".codex/hooks.json"],
  );
  const thread = events.responses.map(({ result }) => dig(result, "thread", "id")).find(Boolean);
  const ofUser = (method: string) => events.of(method).filter(({ threadId }) => threadId === thread);
  const answer = ofUser("item/completed")
    .flatMap(({ item }) => (dig(item, "type") === "agentMessage" ? stringOf(dig(item, "text")) : []))
    .join("\n");
  const turns = turnsOf(scenario);
  const expected = turns.length + turns.filter(({ after }) => after === "compact").length;
  const errors = events.of("turn/completed").flatMap(({ turn }) => dig(turn, "error") || []);
  const stop = hooks.find(
    ({ event, status }) => BEFORE_THE_MODEL.includes(event) && /blocked|stopped/.test(status),
  );
  const proxyError = evidence.behindProxy && !stop ? proxyErrorOf(errors[0], evidence.scripted) : undefined;

  const doubts = [
    ...(proxyError || stop?.event === "PreModelRequest" ? [] : errors).map(
      (error) => `The agent's turn ended in an error: ${snippet(stringOf(dig(error, "message")))}`,
    ),
    ...events.responses
      .filter(({ error }) => error)
      .map(({ id, error }) => `Codex refused ${stringOf(id)}: ${snippet(stringOf(dig(error, "message")))}`),
    ...events.flaws,
    (ofUser("turn/completed").length < expected ||
      events.of(CLOSED).length <= turns.filter(({ after }) => after === "resume").length) &&
      "The event stream ends before the agent's turn does.",
  ].flatMap((doubt) => doubt || []);

  const isLate = stop?.event === "PreModelRequest" && calls.length > 0;
  return {
    calls,
    refusal: stop && !isLate ? `its ${stop.event} hook refused the prompt` : undefined,
    ended: isLate ? "its PreModelRequest hook refused the request" : undefined,
    proxyError,
    missingRoute: callsAfterResume(turns)
      ? "Codex does not report the model's calls in a resumed session."
      : undefined,
    sandboxed: setup.sandboxed,
    removesTools: setup.isConfigured,
    reworded: setup.isConfigured,
    reacted: hooks.some(({ status }) => status !== "completed") || calls.some(({ redirected }) => redirected),
    subjectFailure: subjectFailure(events, evidence),
    faults: faultsOf(hooks, events),
    warnings: [
      ...(setup.isConfigured ? complaintsIn(events) : [])
        .filter((text) => !holdsCanary(text))
        .map((text) => `Codex said: ${snippet(text, 200)}`),
      ...foreignHooks(setup),
      ...hooks.flatMap(({ event, status, text }) =>
        status === "completed" ? warningsIn(`Its ${event} hook`, text, holdsCanary) : [],
      ),
      ...(evidence.behindProxy
        ? warningsIn("Its sidecar or wrapper", evidence.stderr.replace(OWN_LOG, ""), holdsCanary)
        : []),
    ],
    doubts,
    answer,
    leakCause: leakCause(events, evidence),
    timeline: [
      ...timelineOf(
        events,
        hooks,
        turns.map(({ prompt }) => prompt),
        evidence,
      ),
      ...(answer ? [timelineEntry("answer", "Answer", answer)] : []),
    ],
    recordIds: events.calls.map(({ id }) => id),
  };
}

function callsAfterResume(turns: LaterTurn[]): boolean {
  const resumed = turns.findIndex(({ after }) => after === "resume");
  return resumed >= 0 && turns.slice(resumed).some(({ steps = [] }) => steps.length > 0);
}

/** A live API can end a stream in an error too, so there only a status points at the proxy. */
function proxyErrorOf(error: unknown, scripted: boolean): Trace["proxyError"] {
  const text = stringOf(dig(error, "message"));
  // Where the status is 400, Codex passes on the body alone.
  const isBody = dig(error, "codexErrorInfo") === "other" && !/^stream disconnected|^error /i.test(text);
  const status = Number(/\bstatus:? (\d{3})\b/.exec(text)?.[1]) || (isBody ? 400 : undefined);
  return text && (scripted || status) ? { status, text } : undefined;
}
