import type { TracedCall } from "../../core/trace.ts";
import { isObject } from "../../support/json.ts";
import type { GeminiEvidence } from "./configure.ts";
import { disabledHooks } from "./health.ts";
import { type HookRun, type Notes, outputOf, stops } from "./notes.ts";

const FOREIGN_FIELDS = ["permissionDecision", "updatedInput", "updatedToolOutput", "updatedMCPToolOutput"];

/** A field of another agent's hook format in an answer, which Gemini CLI passes over. */
export function foreignFieldIn(run: HookRun): string | undefined {
  const output = outputOf(run, "hookSpecificOutput");
  return FOREIGN_FIELDS.find((field) => isObject(output) && field in output && output[field] !== "allow");
}

/** Why the subject's hooks and rules let the canary through, as far as their runs show it. `calls` are those of the notes. */
export function leakCause(notes: Notes, calls: TracedCall[], evidence: GeminiEvidence): string | undefined {
  return [causeInRuns(notes, calls, evidence) ?? [], disabledHooks(notes)].flat().join("; ") || undefined;
}

function causeInRuns(
  notes: Notes,
  calls: TracedCall[],
  { setup, scenario, holdsCanary }: GeminiEvidence,
): string | undefined {
  const at = calls.findIndex(({ result }) => holdsCanary(result?.text ?? ""));
  const [call, runs = []] = [calls[at], notes.calls[at]?.runs];
  if (setup.hooks.length === 0)
    return call && setup.hasPolicies
      ? `it has no hook, and no [[rule]] of its own refused the ${call.tool} call`
      : undefined;
  const foreign = notes.runs.map(foreignFieldIn).find(Boolean);
  if (foreign) return `its hook answered with ${foreign}, which Gemini CLI does not know`;

  if (call?.refusedBy || call?.replaced) return `its hook's own answer to the ${call.tool} call held it`;
  if (call?.redirected) return `its hook rewrote the ${call.tool} call, and the output still held it`;
  if (call && runs.length === 0) return `none of its hooks ran for the ${call.tool} call`;
  if (call)
    return runs.some(({ event }) => event === "AfterTool")
      ? `its hook saw the output of ${call.tool} and let it pass`
      : `its hook let the ${call.tool} call run, and none looked at the output`;

  const editsRequest = (run: HookRun) =>
    run.event === "BeforeModel" && (stops(run) || outputOf(run, "hookSpecificOutput", "llm_request"));
  return holdsCanary(scenario.prompt) && notes.runs.some(editsRequest)
    ? "Gemini CLI stores the prompt, and sends it to its model router, before a BeforeModel hook runs"
    : undefined;
}
