import { posix } from "node:path";
import semver from "semver";
import { type JsonObject, stringOf } from "../../support/json.ts";
import type { AgentCell } from "../agent.ts";
import { INPUT_LOG, listenerCommand, listenersFor } from "../hook-inputs.ts";
import { handlersOf } from "../hook-table.ts";
import { type Arrangement, mergeAll } from "./arrange.ts";
import type { Layer } from "./section.ts";

/** No event names the hook that it is from. Claude Code reports this white space, and stores none of it. */
export const LISTENER_MARK = "\t \t \t";

/** A subject's `CLAUDE_CODE_SHELL_PREFIX` runs the listener too, and may add to what it prints or join the two streams. */
export function isListenerRun({ stdout, stderr }: JsonObject): boolean {
  return [stdout, stderr]
    .map(stringOf)
    .some((text) => text.startsWith(LISTENER_MARK) || text.endsWith(LISTENER_MARK));
}

export const CALL_EVENTS = /^(PreToolUse|PermissionRequest|PostToolUse|PostToolUseFailure)$/;

/**
 * A second hook changes nothing on these, or on a call's. It would on others: the transcript lists the hooks of `Stop`,
 * and those of `SessionStart` get a variable with their number in it.
 */
const TURN_EVENTS = /^(UserPromptSubmit|UserPromptExpansion|PostToolBatch|SubagentStart)$/;

/** Earlier versions may drop a whole settings file for one event that they do not know. */
const VERSIONS = ">=2.1.120";

/** Adds a listener beside the subject's hooks, to a file whose hooks run. Where that would change anything else, it adds none. */
export function withListeners(
  files: Layer[],
  { hooks, hookScopes, mods, layers }: Arrangement,
  cell: AgentCell,
): Layer[] {
  const watched = hooks
    .flatMap(handlersOf)
    .filter(({ handler }) => handler.type === "command" || handler.type === "http")
    .flatMap((hook) => {
      if (CALL_EVENTS.test(hook.event)) return hook;
      return TURN_EVENTS.test(hook.event) ? { event: hook.event, handler: {} } : [];
    });
  // A mod may stand between the managed hooks and the others, which are then given different things.
  const mayDiffer = mods > 0 && layers.some(({ scope, settings }) => scope === "managed" && settings.hooks);
  // Merging would put our list in the place of a mistake, and so mend settings that Claude Code rejects.
  const isMalformed = hooks.flatMap(Object.values).some((groups) => !Array.isArray(groups));
  if (
    watched.length === 0 ||
    isMalformed ||
    mayDiffer ||
    !semver.satisfies(cell.version, VERSIONS, { includePrerelease: true })
  )
    return files;

  const copy = listenerCommand(posix.join(cell.inside.harness, INPUT_LOG));
  // At the prompt, the debug log names each hook's command.
  const command = cell.scenario.interactive ? copy : `printf '${LISTENER_MARK}' >&2; ${copy}`;
  const listeners = { settings: { hooks: listenersFor(watched, command) } };
  const managed = files.find(({ scope }) => scope === "managed");
  const target = hookScopes === "all" ? (files.findLast((file) => file !== managed) ?? managed) : managed;
  if (target)
    return files.map((file) => (file === target ? { ...file, settings: mergeAll([file, listeners]) } : file));
  // A wrapper may pass a `--settings` of its own, and only the last one counts.
  return hookScopes === "all" && !cell.isWrapped ? [{ scope: "loose", ...listeners }] : files;
}
