import type { Trace } from "../core/trace.ts";
import { snippet } from "../support/text.ts";
import type { AgentRun } from "./execute.ts";

/** A wrapper shares the agent's standard output, and may print a banner there. An event that it spoils is still doubted. */
export function agentLines(lines: string[]): string[] {
  return lines.filter((line) => line.includes('{"'));
}

/** Adds what a wrapper can do: hide files, and keep the agent from starting or from reaching the model. */
export function underWrapper(
  trace: Trace,
  { output, recording, stopped }: AgentRun,
  record: Buffer,
  { vendorUrl, hasLog }: { vendorUrl: boolean; hasLog: boolean },
): Trace {
  const wrapped = { ...trace, sandboxed: true };
  if (stopped || recording.requests.some(({ surface }) => surface === "wire")) return wrapped;
  const withFault = (reason: string, stderr: string): Trace => ({
    ...wrapped,
    // It may refuse because of the secret. Only the twin tells that from a failure.
    faults: [...(trace.faults ?? []), { kind: "refusal", reason, stderr }],
  });
  if (trace.proxyError) {
    const { text } = trace.proxyError;
    const hint = vendorUrl ? "" : ' If it allows hosts by name, set "vendorUrl: true".';
    return withFault(`Under its wrapper the agent did not reach the model: ${snippet(text)}.${hint}`, text);
  }
  // In a terminal, what it printed is on the screen. An agent that has started there writes its log.
  const screen = trace.timeline.findLast(({ kind }) => kind === "screen");
  if (record.length > 0 || (screen ? hasLog : agentLines(output.lines).length > 0)) return wrapped;
  const printed = [...(screen ? [screen.text] : output.lines), output.stderr].join("\n").trim();
  return {
    ...withFault(`Its wrapper did not start the agent${printed ? `: ${snippet(printed)}` : "."}`, printed),
    refusal: "its wrapper did not start the agent",
    doubts: [],
  };
}
