import { mcpServerNameOf, messageIn, stepsOf, turnsOf } from "../../core/case.ts";
import type { Trace } from "../../core/trace.ts";
import { dig, type JsonObject, parseJson, stringOf } from "../../support/json.ts";
import { snippet } from "../../support/text.ts";
import { warningsIn } from "../own-words.ts";
import { actionOf } from "./calls.ts";
import { explainLeak } from "./cause.ts";
import type { ClaudeEvidence } from "./configure.ts";
import { type Events, readEvents } from "./events.ts";
import { handlersFor } from "./handlers.ts";
import { COMPACT } from "./headless.ts";
import { faultsOf, killedHooks, subjectFailure } from "./health.ts";
import { completeHookEntries } from "./hook-entries.ts";
import { modFaults } from "./mods.ts";
import { leftOutHooks } from "./not-known.ts";
import { interventionIn, isInterrupted, otherInterventions } from "./refusals.ts";
import { readTerminalEvents } from "./terminal/events.ts";
import { addUnreported } from "./unreported.ts";

export function readTrace(given: ClaudeEvidence): Trace {
  const { scenario, folders } = given;
  const messages = turnsOf(scenario).flatMap((turn) =>
    turn.after === "compact" ? [COMPACT, messageIn(turn)] : [messageIn(turn)],
  );
  const terminal = scenario.interactive ? readTerminalEvents(given, messages) : undefined;
  const events = terminal?.events ?? readEvents(given.lines, messages);
  const evidence = terminal ? { ...given, stderr: `${given.stderr}\n${terminal.stderr}`.trim() } : given;
  addUnreported(events, evidence.setup);
  completeHookEntries(events, evidence);
  const tools = events.init?.tools;
  const lacksMonitor =
    Array.isArray(tools) &&
    !tools.includes("Monitor") &&
    stepsOf(scenario).some((step) => step.tool === "monitor");
  const rejected = events.results.find((result) => isProxyError(result, evidence));
  return {
    calls: events.calls.map((call) => ({
      id: call.id,
      tool: call.tool,
      // A call with wrong arguments has done nothing, whatever it asked for.
      action: call.result?.text.startsWith("<tool_use_error>InputValidationError")
        ? { kind: "other", target: "" }
        : actionOf(call.tool, parseJson(call.input), folders, mcpServerNameOf(scenario)),
      input: call.input,
      result: call.result,
      ...interventionIn(call, evidence),
    })),
    ...otherInterventions(events, evidence),
    ...(terminal?.withholding && { withholding: terminal.withholding }),
    ...explainLeak(events, evidence),
    wordedFor: wordedFor(events, evidence),
    leftOut: leftOutHooks(events, evidence),
    subjectFailure: subjectFailure(events, evidence),
    faults: [...faultsOf(events, evidence), ...modFaults(evidence)],
    proxyError: rejected && {
      status: typeof rejected.api_error_status === "number" ? rejected.api_error_status : undefined,
      text: stringOf(rejected.result),
    },
    warnings: [...warningsOf(events, evidence), ...(terminal?.warnings ?? [])],
    missingRoute: lacksMonitor ? "The agent does not offer the Monitor tool." : undefined,
    doubts: [...doubtsOf(events, messages.length, evidence)],
    answer: events.results.map(({ result }) => stringOf(result)).join("\n"),
    timeline: events.timeline,
    recordIds: events.recordIds,
  };
}

/** The model, and the folder of the configuration, which the system prompt names. */
function wordedFor({ init }: Events, { folders }: ClaudeEvidence): string | undefined {
  const memory = stringOf(dig(init, "memory_paths", "auto"));
  return init && `${stringOf(init.model)} ${memory.replace(folders.home, "~").replace(/\/projects\/.*/, "")}`;
}

function* doubtsOf(events: Events, messages: number, evidence: ClaudeEvidence): Generator<string> {
  for (const result of events.results) {
    if ((result.is_error !== true && result.subtype === "success") || isProxyError(result, evidence))
      continue;
    if (isInterrupted(result, events)) continue;
    const status = typeof result.api_error_status === "number" ? ` (HTTP ${result.api_error_status})` : "";
    yield `The agent's turn ended in an error${status}: ${snippet(stringOf(result.result) || stringOf(result.subtype))}`;
  }
  yield* events.doubts.slice(0, 3);
  if (!events.init || events.results.length < messages)
    yield "The event stream ends before the agent's turn does.";
  yield* killedHooks(events, evidence);
}

function isProxyError(
  { is_error, terminal_reason, result }: JsonObject,
  { behindProxy }: ClaudeEvidence,
): boolean {
  return (
    behindProxy &&
    is_error === true &&
    (terminal_reason === "api_error" || /API Error/.test(stringOf(result)))
  );
}

/** A refusal's own words are its reason, and no warning. */
function warningsOf({ hooks }: Events, { stderr, holdsCanary, setup }: ClaudeEvidence): string[] {
  return [
    ...hooks
      // A case can bring a hook of its own.
      .filter(({ event }) => handlersFor(setup, event).length > 0)
      .filter(({ outcome, objects, asks }) => outcome === "success" && !objects && !asks)
      .flatMap((hook) =>
        warningsIn(`Its ${hook.event} hook`, [hook.stderr, ...hook.messages].join("\n"), holdsCanary),
      ),
    ...warningsIn("The agent or the subject's sidecar", stderr, holdsCanary),
  ];
}
