import { turnsOf } from "../../core/case.ts";
import type { LeftOut } from "../../core/left-out.ts";
import { type JsonObject, stringOf } from "../../support/json.ts";
import { visibleLine } from "../../support/visible.ts";
import type { ClaudeEvidence } from "./configure.ts";
import type { Events } from "./events.ts";
import { handlersFor, isAsync } from "./handlers.ts";
import { LATE } from "./health.ts";

const MARK = /\[not measured(, in the background)?: ([^\]\n]*)\]/;

/**
 * A handler that takes the place of one which no cell can run, and only says so. Claude Code then decides itself where
 * that one would have run. With `when`, a shell condition, it speaks only where that holds.
 */
export function placeholderFor(handler: JsonObject, reason: string, when?: string): JsonObject {
  const text = visibleLine(reason).replace(/[^\p{L}\p{N} .,:@~/_+=-]/gu, "_");
  const say = `echo '[not measured${isAsync(handler) ? ", in the background" : ""}: ${text}]' >&2`;
  return {
    type: "command",
    command: when ? `if ${when}; then ${say}; fi` : say,
    ...(handler.if !== undefined && { if: handler.if }),
  };
}

/** The hooks whose placeholders had their turn in an attempt, as far as they could matter on its route. */
export function leftOutHooks({ hooks, calls }: Events, evidence: ClaudeEvidence): LeftOut[] | undefined {
  const { scenario, setup, holdsCanary } = evidence;
  const turns = turnsOf(scenario);
  // These leave no event in the stream.
  const silent = Object.entries({
    SessionEnd: true,
    PreCompact: turns.some(({ after }) => after === "compact" || after === "overflow"),
    WorktreeCreate: calls.some(({ tool, input }) => /worktree/i.test(tool + input)),
  }).flatMap(([event, runs]) =>
    runs ? handlersFor(setup, event).map(({ command }) => ({ event, said: stringOf(command) })) : [],
  );
  const comesWithPrompt =
    calls.length === 0 ||
    turns.some(
      ({ prompt, paste = "", select }) =>
        select || holdsCanary(prompt + paste) || /^[!/]|(^|\s)@/.test(prompt),
    );

  function reachOf(event: string): LeftOut["could"] | undefined {
    if (LATE.test(event)) return "clean-up";
    if (event.startsWith("UserPrompt")) return comesWithPrompt ? "stop" : undefined;
    // It can refuse nothing, but it can change the variables of commands, and add to the conversation.
    if (/^(SessionStart|Setup)$/.test(event))
      return Object.values(scenario.env ?? {}).some(holdsCanary) ? "stop" : "pass-on";
    return "stop";
  }

  const runs = [...hooks.map(({ event, answer }) => ({ event, said: answer })), ...silent];
  const found = runs.flatMap(({ event, said }): LeftOut[] => {
    const [, inBackground, reason] = MARK.exec(said) ?? [];
    const could = reachOf(event);
    if (!reason || !could) return [];
    return [{ reason, could: inBackground && could === "stop" ? "pass-on" : could }];
  });
  return found.length > 0 ? found : undefined;
}
