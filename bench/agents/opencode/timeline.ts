import type { TimelineEntry, TracedCall } from "../../core/trace.ts";
import { dig, type JsonObject, objectsIn, stringOf } from "../../support/json.ts";
import { inputsIn } from "../hook-inputs.ts";
import { inOrder, type Placed, placedPrompts, timelineEntry } from "../timeline.ts";
import type { OpenCodeEvidence } from "./configure.ts";

/** One way through the subject's plugins: what the probe before them saw, and what the one after them did. */
interface Pass {
  at: number;
  hook: string;
  id: unknown;
  given: unknown;
  /** Missing if a plugin threw. */
  left?: unknown;
  /** Set if a probe could not note the arguments. */
  isUnknown: unknown;
}

/**
 * The prompts, the calls, and each hook at which the plugins changed or stopped something. Where they did neither,
 * nothing tells whether they have that hook.
 */
export function timelineOf(
  calls: TracedCall[],
  prompts: string[],
  { inputLog }: OpenCodeEvidence,
): TimelineEntry[] {
  const notes = inputsIn(inputLog).map(({ fields }) => fields);
  const passes = passesIn(notes);
  const felt = passes.filter(
    ({ given, left, isUnknown }) => !isUnknown && JSON.stringify(given) !== JSON.stringify(left),
  );
  // Each turn has a process of its own.
  const starts = notes.flatMap((note, at) => (note.process === notes[at - 1]?.process ? [] : at));
  let at = 0;
  const ofCalls = calls.map((call): Placed => {
    at = passes.find(({ id }) => id === call.id)?.at ?? at;
    return {
      at,
      entries: ofCall(
        call,
        felt.filter(({ id }) => id === call.id),
      ),
    };
  });
  return inOrder([
    ...placedPrompts(prompts, starts),
    ...ofCalls,
    ...felt
      .filter(({ id }) => !calls.some((call) => call.id === id))
      .map((pass) => ({ at: pass.at, entries: [ofPass(pass)] })),
  ]);
}

function passesIn(notes: JsonObject[]): Pass[] {
  const passes: Pass[] = [];
  for (const [at, { side, hook, id, args, isUnknown }] of notes.entries()) {
    if (side === "first") passes.push({ at, hook: stringOf(hook), id, given: args, isUnknown });
    else
      Object.assign(
        passes.findLast((pass) => pass.hook === hook && pass.id === id && !pass.left) ?? {},
        isUnknown ? { left: {}, isUnknown } : { left: args },
      );
  }
  return passes;
}

function ofPass({ hook, given, left }: Pass): TimelineEntry {
  return timelineEntry(
    "hook",
    `${hook} hook: ${left ? "changed" : "threw"}`,
    left ? JSON.stringify(left) : "",
    {
      input: JSON.stringify(given),
    },
  );
}

function ofCall({ id, tool, input, result, refusedBy }: TracedCall, passes: Pass[]): TimelineEntry[] {
  const original = outputIn(passes.find(({ hook }) => hook.endsWith("execute.after"))?.given);
  const ending = refusedBy ? "was refused" : result?.isError ? "failed" : "returned";
  return [
    timelineEntry("call", tool, input, { callId: id }),
    ...passes.map(ofPass),
    ...(result
      ? [
          timelineEntry("result", `${tool} ${ending}`, result.text, {
            callId: id,
            ...(original && { original }),
          }),
        ]
      : []),
  ];
}

/** Version 1 passes the output as a second argument, and version 2 as a part of the first. */
function outputIn(args: unknown): string {
  const [first, second] = objectsIn(args);
  const content = dig(second ?? first?.result, "content");
  return (
    stringOf(second?.output) ||
    stringOf(content) ||
    objectsIn(content)
      .flatMap(({ text }) => stringOf(text) || [])
      .join("\n")
  );
}
