import type { TimelineEntry, TracedCall } from "../../core/trace.ts";
import { dig, stringOf } from "../../support/json.ts";
import type { Act } from "../acts.ts";
import { commandInTitle, inputsIn } from "../hook-inputs.ts";
import { inOrder, placedPrompts, timelineEntry } from "../timeline.ts";
import type { GeminiEvidence } from "./configure.ts";
import { unframed } from "./dialect.ts";
import type { NotedCall, Notes } from "./notes.ts";

/** The prompts, the calls and the hooks, in the order of the notes. */
export function timelineOf(
  notes: Notes,
  calls: { noted: NotedCall; call: TracedCall }[],
  prompts: string[],
  { inputLog, setup }: GeminiEvidence,
): TimelineEntry[] {
  const given = new Map(inputsIn(inputLog).map(({ fields }) => [fields.run, fields]));

  function ofHook({ event, proof }: Act): TimelineEntry {
    const { name, input } = given.get(proof.run) ?? {};
    const isOneOfSeveral = setup.hooks.filter((each) => each === event).length > 1;
    return timelineEntry(
      "hook",
      `${event} hook${isOneOfSeveral ? commandInTitle(stringOf(name)) : ""}`,
      stringOf(proof.stdout) || stringOf(proof.stderr) || stringOf(proof.error),
      input === undefined ? {} : { input: JSON.stringify(input) },
    );
  }

  function ofCall({ runs }: NotedCall, { id, tool, input, result, replaced }: TracedCall): TimelineEntry[] {
    const first = replaced ? runs.find(({ event }) => event === "AfterTool") : undefined;
    const output = stringOf(dig(given.get(first?.proof.run), "input", "tool_response", "llmContent"));
    const original = output && { original: unframed({ text: output, isError: false }).text };
    return [
      timelineEntry("call", tool, input, { callId: id }),
      ...runs.map(ofHook),
      ...(result
        ? [
            timelineEntry("result", `${tool} ${result.isError ? "failed" : "returned"}`, result.text, {
              callId: id,
              ...original,
            }),
          ]
        : []),
    ];
  }

  return inOrder([
    ...placedPrompts(prompts, notes.starts),
    ...notes.runs
      .filter((run) => !calls.some(({ noted }) => noted.runs.includes(run)))
      .map((run) => ({ at: run.at ?? 0, entries: [ofHook(run)] })),
    ...calls.map(({ noted, call }) => ({ at: noted.at, entries: ofCall(noted, call) })),
  ]);
}
