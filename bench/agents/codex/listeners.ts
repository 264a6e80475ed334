import { stringOf } from "../../support/json.ts";
import type { Act } from "../acts.ts";
import { type HookInput, listenerCommand, listenersFor, onlyInput } from "../hook-inputs.ts";
import type { Hook } from "../hook-table.ts";

/** On these, a hook that prints nothing changes nothing. */
const EVENTS = /^(SessionStart|UserPromptSubmit|PreToolUse|PermissionRequest|PostToolUse|Stop)$/;

/** The listeners to go beside these hooks. Codex reports no run of a hook in the background, so that gets none. */
export function listenersBeside(hooks: Hook[], file: string): { hooks?: object } {
  const watched = hooks.filter(({ event, handler }) => EVENTS.test(event) && handler.async !== true);
  // Codex knows no conditions.
  const places = watched.map((hook) => ({ ...hook, handler: {} }));
  return places.length > 0 ? { hooks: listenersFor(places, listenerCommand(file)) } : {};
}

/** What one run was given. The id of a run for a tool ends in that of the tool's use. */
export function inputOf(run: Act, inputs: HookInput[]): HookInput | undefined {
  return onlyInput(
    inputs.filter(
      ({ fields: { hook_event_name: event, tool_use_id: use, turn_id: turn } }) =>
        event === run.event &&
        (use ? stringOf(run.proof.id).endsWith(`:${stringOf(use)}`) : !turn || turn === run.proof.turnId),
    ),
  );
}
