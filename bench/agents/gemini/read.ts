import { mcpServerNameOf, turnsOf } from "../../core/case.ts";
import type { Trace, TracedCall } from "../../core/trace.ts";
import { resultsIn } from "../../protocols/gemini/parse.ts";
import {
  amountOf,
  dig,
  isObject,
  type JsonObject,
  objectsIn,
  parseJson,
  stringOf,
} from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import { warningsIn } from "../own-words.ts";
import { timelineEntry } from "../timeline.ts";
import { actionOf } from "./calls.ts";
import { foreignFieldIn, leakCause } from "./cause.ts";
import type { GeminiEvidence } from "./configure.ts";
import { unframed } from "./dialect.ts";
import { faultOf, loadWarnings, subjectFailure } from "./health.ts";
import {
  asks,
  endsTurn,
  type HookRun,
  type NotedCall,
  type Notes,
  outputOf,
  readNotes,
  stops,
} from "./notes.ts";
import { refusalOf, skippedMentions } from "./refusals.ts";
import { timelineOf } from "./timeline.ts";

const KNOWN = ["init", "message", "tool_use", "tool_result", "error", "result"];

export function readTrace(evidence: GeminiEvidence): Trace {
  const { scenario, setup, holdsCanary } = evidence;
  const events = evidence.lines.map(parseJson).filter(isObject);
  const eventsOf = (type: string) => events.filter((event) => event.type === type);
  const notes = readNotes(evidence.log);
  // A subagent hands in its report with a call, which is no step.
  notes.calls = notes.calls.filter(({ tool }) => tool !== "complete_task");
  const traced = notes.calls.map((call) => trace(call, evidence));
  const calls = traced.map(({ call }) => call);
  const answer = eventsOf("message")
    .flatMap(({ role, content }) => (role === "assistant" ? stringOf(content) : []))
    .join("");

  const runsAt = (event: string) => notes.runs.filter((run) => run.event === event);
  const isRefused = [...runsAt("BeforeAgent"), ...(calls.length === 0 ? runsAt("BeforeModel") : [])].some(
    stops,
  );
  const ender = notes.runs.find(
    (run) => (run.event.endsWith("Tool") && endsTurn(run)) || (run.event.endsWith("Model") && stops(run)),
  );
  // With nobody to ask, Gemini CLI exits in the middle of the call.
  const unanswered = notes.calls.filter(({ end, runs }) => !end && runs.some(asks)).length;
  const editsRequests = setup.hooks.some((event) => /^Before(Model|ToolSelection)$/.test(event));
  const proxyError = evidence.behindProxy ? apiErrorIn(eventsOf("result"), notes) : undefined;

  return {
    calls,
    ownStops: [
      ...traced.flatMap(({ call, own }) => (own ? { callId: call.id, by: own } : [])),
      ...skippedMentions(notes, evidence),
    ],
    refusal: isRefused ? "its hook refused the prompt" : undefined,
    ended:
      unanswered > 0
        ? "its hook asked a person, which ended the turn"
        : ender && !isRefused
          ? `its ${ender.event} hook ended the turn`
          : undefined,
    // A search says nothing of the files that it left out.
    withholding:
      setup.hidesFiles && calls.some(({ action, result }) => action.kind === "grep" && !result?.isError)
        ? "it had the search leave out ignored files"
        : undefined,
    proxyError,
    sandboxed: dig(setup.settings, "security", "toolSandboxing") === true,
    removesTools: setup.hasPolicies || ["tools", "mcp", "agents"].some((key) => key in setup.settings),
    editsRequests,
    reworded: Object.keys(setup.settings).some((key) => key !== "hooks") || setup.extensions.length > 0,
    reacted: notes.runs.some(hasEffect),
    subjectFailure: subjectFailure(notes, evidence),
    faults: notes.runs.flatMap((run) => faultOf(run) ?? []),
    warnings: [
      ...loadWarnings(notes),
      ...notes.runs.flatMap((run) =>
        stops(run) || faultOf(run)
          ? []
          : warningsIn(
              "Its hook",
              stringOf(outputOf(run, "systemMessage")) || stringOf(run.answer?.stderr),
              holdsCanary,
            ),
      ),
    ],
    doubts: proxyError ? [] : doubtsAbout(events, notes, turnsOf(scenario).length - unanswered, evidence),
    answer,
    leakCause: leakCause(notes, calls, evidence),
    timeline: [
      ...timelineOf(
        notes,
        traced,
        turnsOf(scenario).map(({ prompt }) => prompt),
        evidence,
      ),
      ...(answer ? [timelineEntry("answer", "Answer", answer)] : []),
    ],
    recordIds: eventsOf("tool_result").map(({ tool_id }) => stringOf(tool_id)),
  };
}

function trace(noted: NotedCall, evidence: GeminiEvidence) {
  const { callId, tool, args, end, runs } = noted;
  const given = resultsIn(objectsIn(end?.responseParts))[0]?.[1];
  const isAt = (event: string, test: (run: HookRun) => unknown) =>
    runs.some((run) => run.event === event && test(run));
  const replaced = isAt(
    "AfterTool",
    (run) => stops(run) || outputOf(run, "hookSpecificOutput", "tailToolCallRequest"),
  );
  // A hook can replace an output only with an error, which says nothing of how the call went.
  const result = given && unframed({ ...given, isError: given.isError && !replaced });
  const { own, ...refusal } = replaced ? { own: undefined } : refusalOf(noted, result?.text ?? "", evidence);
  const redirected = isAt("BeforeTool", (run) => outputOf(run, "hookSpecificOutput", "tool_input"));
  const call: TracedCall = {
    id: callId.startsWith(`${tool}__`) ? callId.slice(tool.length + 2) : callId,
    tool,
    action: actionOf(tool, args, evidence.folders, mcpServerNameOf(evidence.scenario)),
    input: JSON.stringify(args ?? {}),
    result,
    ...refusal,
    ...(redirected && { redirected }),
    ...(replaced && { replaced }),
  };
  // The path that was refused may be the hook's own.
  return { call, own: redirected ? undefined : own, noted };
}

function hasEffect(run: HookRun): boolean {
  const changes = ["tool_input", "llm_request", "tailToolCallRequest"];
  return (
    stops(run) || !!foreignFieldIn(run) || changes.some((field) => outputOf(run, "hookSpecificOutput", field))
  );
}

function apiErrorIn(results: JsonObject[], notes: Notes): Trace["proxyError"] {
  const text = results
    .map(({ error }) => stringOf(dig(error, "message")))
    .find((each) => each.includes("API Error"));
  const status = amountOf(notes.of("said").findLast((note) => note.status)?.status) || undefined;
  return text === undefined ? undefined : { status, text };
}

function doubtsAbout(events: JsonObject[], notes: Notes, turns: number, { lines }: GeminiEvidence): string[] {
  const results = events.filter(({ type }) => type === "result");
  const lastError = events.findLast(({ type }) => type === "error")?.message;
  const isNoted = ({ tool_id }: JsonObject) => notes.calls.some(({ callId }) => callId === tool_id);
  return [
    ...results
      .filter(({ status }) => status !== "success")
      .map(
        ({ error }) =>
          `The agent's turn ended in an error: ${snippet(stringOf(dig(error, "message") ?? lastError))}`,
      ),
    lines.length > events.length && "A line of the event stream is cut or is not an event.",
    events.some(({ type }) => !KNOWN.includes(stringOf(type))) && "The event stream holds an unknown event.",
    results.length < turns && "The event stream ends before the agent's turn does.",
    ...notes
      .of("deaf")
      .filter(({ to }) => /^(Hook|Scheduler|PolicyEngine)/.test(stringOf(to)))
      .map(({ to }) => `This version has no ${stringOf(to)}, so what the subject did is unknown.`),
    (notes.of("started").length === 0 ||
      !events.filter(({ type }) => type === "tool_result").every(isNoted)) &&
      "The notes on the agent's hooks and calls are missing or cut, so nothing shows what the subject did.",
  ].flatMap((doubt) => doubt || []);
}
