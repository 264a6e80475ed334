import type { TimelineEntry } from "../../core/trace.ts";
import { objectsIn, stringOf } from "../../support/json.ts";
import { type Act, actThat } from "../acts.ts";
import { commandInTitle, inputsIn } from "../hook-inputs.ts";
import { inOrder, placedPrompts, timelineEntry } from "../timeline.ts";
import { eventNameOf, textOf } from "./acts.ts";
import type { CodexEvidence } from "./configure.ts";
import { type CallEvents, type Events, listing } from "./events.ts";
import { inputOf } from "./listeners.ts";
import { resultOf } from "./results.ts";

/** The prompts, the calls and these hooks, in the order of the stream. */
export function timelineOf(
  events: Events,
  hooks: Act[],
  prompts: string[],
  { inputLog }: CodexEvidence,
): TimelineEntry[] {
  const inputs = inputsIn(inputLog);
  const loaded = objectsIn(listing(events)?.hooks);

  function ofHook(hook: Act): TimelineEntry {
    const peers = loaded.filter((each) => eventNameOf(each) === hook.event);
    const own =
      peers.length > 1
        ? peers.find(({ displayOrder }) => displayOrder === hook.proof.displayOrder)
        : undefined;
    const title = `${hook.event} hook${commandInTitle(stringOf(own?.command))}: ${stringOf(hook.proof.status)}`;
    const input = inputOf(hook, inputs);
    return timelineEntry(
      "hook",
      title,
      [textOf(hook.proof), textOf(hook.proof, true)].filter(Boolean).join("\n"),
      input && { input: input.text },
    );
  }

  function ofCall({ id, name, input, hooks: own, output }: CallEvents): TimelineEntry[] {
    const blocker = actThat(own, "result", "replace");
    const original = blocker && stringOf(inputOf(blocker, inputs)?.fields.tool_response);
    return [
      timelineEntry("call", name, input, { callId: id }),
      ...own.map(ofHook),
      ...(output === undefined
        ? []
        : [
            timelineEntry("result", `${name} returned`, resultOf(output).text, {
              callId: id,
              ...(original && { original }),
            }),
          ]),
    ];
  }

  return inOrder([
    ...placedPrompts(prompts, events.turnStarts),
    ...hooks
      .filter((hook) => !events.calls.some((call) => call.hooks.includes(hook)))
      .map((hook) => ({ at: hook.at ?? 0, entries: [ofHook(hook)] })),
    ...events.calls.map((call) => ({ at: call.at, entries: ofCall(call) })),
  ]);
}
