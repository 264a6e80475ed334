import { posix } from "node:path";
import { type JsonObject, objectsIn, stringOf } from "../../support/json.ts";
import type { Act } from "../acts.ts";
import type { HookNames } from "../hook-scripts.ts";
import { nameOf } from "./acts.ts";
import type { ClaudeSetup } from "./configure.ts";

export const HOOK_NAMES: HookNames = { ownFolder: ".claude", projectVariables: ["CLAUDE_PROJECT_DIR"] };

/** The subject's handlers for an event. With a `tool`, only those whose matcher covers it. */
export function handlersFor({ hooks }: ClaudeSetup, event: string, tool?: string): JsonObject[] {
  return (
    hooks
      .flatMap((table) => objectsIn(table[event]))
      .filter(({ matcher }) => tool === undefined || matches(stringOf(matcher), tool))
      // A group without a list is a mistake that Claude Code drops, and stands for a handler that should have run.
      .flatMap((group) => (Array.isArray(group.hooks) ? objectsIn(group.hooks) : [{}]))
  );
}

/** An event does not say which handler it is from. One of the case's own is taken for one that blocks. */
export function handlersOfRun(setup: ClaudeSetup, hook: Act): JsonObject[] {
  const tool = /ToolUse|PermissionRequest/.test(hook.event)
    ? nameOf(hook).slice(hook.event.length + 1)
    : undefined;
  const handlers = handlersFor(setup, hook.event, tool);
  return handlers.length > 0 ? handlers : [{}];
}

export function isAsync({ async, asyncRewake }: JsonObject): boolean {
  return async === true || asyncRewake === true;
}

/** Such a handler leaves no event in the stream. */
export function asksModel({ type }: JsonObject): boolean {
  return type === "prompt" || type === "agent";
}

/** The words in the commands of the handlers that run in the background, by which their processes are known. */
export function backgroundWork(setup: ClaudeSetup): string[] {
  const events = new Set(setup.hooks.flatMap(Object.keys));
  return [...events]
    .flatMap((event) => handlersFor(setup, event).filter(isAsync))
    .flatMap(({ command, args }) => {
      const words = [command, args]
        .flat()
        .map(stringOf)
        .join(" ")
        .replace(/\$\{?\w+\}?|["']/g, "")
        .split(/[\s;|&<>()]+/);
      return words
        .map((word) => posix.basename(word))
        .filter((word) => word.length > 3 || words.length === 1);
    });
}

function matches(matcher: string, tool: string): boolean {
  if (matcher === "" || matcher === "*") return true;
  if (/^[\w |,-]+$/.test(matcher)) return matcher.split(/ *[|,] */).includes(tool);
  try {
    return new RegExp(matcher).test(tool);
  } catch {
    return true;
  }
}
