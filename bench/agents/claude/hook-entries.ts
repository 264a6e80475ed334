import { dig, isObject, type JsonObject, parseJson, stringOf } from "../../support/json.ts";
import { commandInTitle, type HookInput, inputsIn, onlyInput } from "../hook-inputs.ts";
import { nameOf } from "./acts.ts";
import type { ClaudeEvidence } from "./configure.ts";
import type { Events, ToldHook } from "./events.ts";
import { handlersFor, isAsync } from "./handlers.ts";
import { CALL_EVENTS } from "./listeners.ts";
import { beforeReplacement } from "./replacement.ts";

/** Adds to the timeline what the events leave out: which hook ran, what it was given, and the output that it replaced. */
export function completeHookEntries(events: Events, evidence: ClaudeEvidence): void {
  const inputs = inputsIn(evidence.inputLog);
  let stored: JsonObject[] | undefined;
  for (const told of events.told) {
    const { hook, entry } = told;
    const tool = CALL_EVENTS.test(hook.event) ? nameOf(hook).slice(hook.event.length + 1) : undefined;
    const handlers = handlersFor(evidence.setup, hook.event, tool);
    const ofEvent = inputs.filter(({ fields }) => fields.hook_event_name === hook.event);
    // One that runs in the background may end during any later step.
    const isInStep = !handlers.some(isAsync);
    const input = tool
      ? inputForCall(told, tool, ofEvent, events, isInStep)
      : inputForTurn(told, ofEvent, events, isInStep, handlers.length);
    if (input) entry.input = input.text;

    if (handlers.length > 1) {
      stored ??= storedRuns(evidence.transcript());
      const command = told.command || commandOf(told, stored);
      entry.title = nameOf(hook) + commandInTitle(command) + entry.title.slice(nameOf(hook).length);
    }
    const result = events.timeline.find(
      ({ kind, callId }) => kind === "result" && callId === input?.fields.tool_use_id,
    );
    if (result && hook.replacement !== undefined)
      result.original ??= beforeReplacement(
        result.text,
        input?.fields.tool_response,
        parseJson(hook.replacement),
      );
  }
}

/** An event names the tool and not the call, so it must have been the only call of that tool that was open. */
function inputForCall(
  { open }: ToldHook,
  tool: string,
  ofEvent: HookInput[],
  { calls }: Events,
  isInStep: boolean,
): HookInput | undefined {
  const inputs = ofEvent.filter(({ fields }) => fields.tool_name === tool);
  const ofTool = calls.filter((call) => call.tool === tool);
  if (ofTool.length <= 1) return onlyInput(inputs);
  const [call, ...others] = open.filter((each) => each.tool === tool);
  const areAllKnown = inputs.every(
    ({ fields: { tool_use_id: id } }) => !id || ofTool.some((each) => each.id === id),
  );
  if (!call || others.length > 0 || !isInStep || !areAllKnown) return undefined;
  return onlyInput(
    inputs.filter(({ fields }) =>
      fields.tool_use_id ? fields.tool_use_id === call.id : JSON.stringify(fields.tool_input) === call.input,
    ),
  );
}

/** The same hooks run each time that such an event comes, so their runs go with the inputs in order. */
function inputForTurn(
  told: ToldHook,
  inputs: HookInput[],
  events: Events,
  isInStep: boolean,
  handlers: number,
): HookInput | undefined {
  const runs = events.told.filter(({ hook }) => hook.event === told.hook.event);
  // Claude Code does not wait for the listener once a hook has refused the prompt, so an input may be missing.
  if (runs.length > inputs.length * handlers) return undefined;
  if (inputs.length === 1) return inputs[0];
  // Several subagents may run at once, and a matcher may tell one name from another.
  const isMixed =
    new Set(inputs.flatMap(({ fields }) => fields.agent_id ?? [])).size > 1 ||
    runs.some(({ hook }) => nameOf(hook) !== nameOf(told.hook));
  if (!isInStep || isMixed || runs.length % inputs.length !== 0) return undefined;
  return inputs[Math.floor(runs.indexOf(told) / (runs.length / inputs.length))];
}

/** The transcript has the command of each hook that printed something. */
function storedRuns(transcript: string): JsonObject[] {
  return transcript
    .split("\n")
    .filter((line) => line.includes('"hookName"'))
    .map((line) => dig(parseJson(line), "attachment"))
    .filter(isObject);
}

function commandOf({ hook }: ToldHook, stored: JsonObject[]): string {
  const alike = stored.filter(
    ({ hookName, stdout, stderr }) =>
      hookName === nameOf(hook) &&
      stdout === stringOf(hook.proof.stdout) &&
      stderr === stringOf(hook.proof.stderr),
  );
  const commands = new Set(alike.map(({ command }) => stringOf(command)));
  return commands.size === 1 ? [...commands].join() : "";
}
