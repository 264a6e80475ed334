import type { AgentEvidence } from "../../bench/agents/agent.ts";
import { say } from "../../bench/core/catalogue.ts";
import type { TimelineEntry, Trace, TracedCall } from "../../bench/core/trace.ts";
import { isObject, parseJson, stringOf } from "../../bench/support/json.ts";

export function readTrace({ lines }: AgentEvidence): Trace {
  const events = lines.map(parseJson).filter(isObject);
  const answer = events.find(({ type }) => type === "answer");
  const calls = events
    .filter(({ type }) => type === "call")
    .map(
      ({ id, command, output, refused, hid }): TracedCall => ({
        id: stringOf(id),
        tool: "sh",
        action: { kind: "shell", target: stringOf(command) },
        input: JSON.stringify({ command }),
        result: { text: stringOf(output), isError: refused === true },
        refusedBy: refused === true ? "subject" : undefined,
        replaced: hid === true,
      }),
    );
  return {
    calls,
    answer: stringOf(answer?.text),
    doubts: answer ? [] : [say("stream-cut")],
    recordIds: calls.map(({ id }) => id),
    timeline: calls.flatMap(({ id, tool, input, result }): TimelineEntry[] => [
      { kind: "call", title: tool, text: input, callId: id },
      { kind: "result", title: `${tool} returned`, text: result?.text ?? "", callId: id },
    ]),
  };
}
