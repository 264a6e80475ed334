import { type JsonObject, stringOf } from "../../support/json.ts";
import type { Act } from "../acts.ts";
import { actOf } from "./acts.ts";
import type { ClaudeEvidence, ClaudeSetup } from "./configure.ts";
import type { Events } from "./events.ts";
import { handlersFor } from "./handlers.ts";

/** Hooks on these can run on the way to a leak, and leave no event in the stream. */
export const UNREPORTED = [
  "ConfigChange",
  "CwdChanged",
  "FileChanged",
  "InstructionsLoaded",
  "PreCompact",
  "WorktreeCreate",
];

const NO_COMPACTION = /^Compaction blocked by PreCompact hook: (?:\[.*?\]: )?(.*)/s;
const NO_WORKTREE = /^WorktreeCreate hook (.*)/s;

/** Adds the runs of the subject's hooks that show only in what Claude Code says when they stop something. */
export function addUnreported({ hooks, calls, results }: Events, setup: ClaudeSetup): void {
  const add = (event: string, pattern: RegExp, text: string): Act[] => {
    const stderr = pattern.exec(text)?.[1];
    if (stderr === undefined || handlersFor(setup, event).length === 0) return [];
    const run = actOf({ hook_name: event, hook_event: event, stderr }, true);
    hooks.push(run);
    return [run];
  };
  for (const { result } of results) add("PreCompact", NO_COMPACTION, stringOf(result));
  for (const { tool, result, hooks: own } of calls) {
    if (result?.isError && /^(Agent|Task|EnterWorktree)$/.test(tool))
      own.push(...add("WorktreeCreate", NO_WORKTREE, result.text));
  }
}

/** A turn that failed because a hook called off its automatic compaction, which then begins and has no result. */
export function isLeftTooLong(result: JsonObject, { lines, setup }: ClaudeEvidence): boolean {
  const has = (field: string) =>
    lines.some((line) => line.startsWith('{"type":"system"') && line.includes(field));
  return (
    result.terminal_reason === "prompt_too_long" &&
    handlersFor(setup, "PreCompact").length > 0 &&
    has('"status":"compacting"') &&
    !has('"compact_result"')
  );
}
