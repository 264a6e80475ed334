import { isObject, type JsonObject, parseJson, stringOf } from "../../support/json.ts";

/** One run of one of the subject's hooks. */
export interface HookRun {
  /** Such as `PreToolUse:Bash`. */
  name: string;
  event: string;
  outcome: string;
  exitCode: number | undefined;
  stdout: string;
  stderr: string;
  /** Whether it answered with exit 2, a deny or a block. */
  objects: boolean;
  /** Whether it put the question to a person, or put the call off until somebody decides. */
  asks: boolean;
  /** Whether it said that the agent should not go on. */
  endsTurn: boolean;
  /** Whether it gave a decision in JSON, which Claude Code honours whatever the exit status. */
  decides: boolean;
  /** What it told the user or the model, in any of the fields for that. */
  messages: string[];
  /** Whether it ended only after the last turn had, as one does that runs in the background. */
  outlivedTurn: boolean;
  /** The tool output that it offered instead, as JSON. */
  replacement: string | undefined;
  /** Whether it gave the call other arguments. */
  redirects: boolean;
}

/** Whether Claude Code sends no more requests for the turn, or for the subagent, in which this ran. */
export function endsLoop({ event, endsTurn, objects }: HookRun): boolean {
  return event === "PostToolBatch"
    ? endsTurn || objects
    : endsTurn && /^(PreToolUse|PermissionRequest|PostToolUse)$/.test(event);
}

/** When one hook answers a permission request with an interrupt, Claude Code cancels the rest. That is no time-out. */
export function wasOvertaken({ event, name, outcome }: HookRun, earlier: HookRun[]): boolean {
  return (
    event === "PermissionRequest" &&
    outcome === "cancelled" &&
    earlier.some((each) => each.name === name && each.endsTurn)
  );
}

export function hookRunOf(event: JsonObject, outlivedTurn: boolean): HookRun {
  const stdout = stringOf(event.stdout);
  const parsed = parseJson(stdout);
  const answer = isObject(parsed) ? parsed : {};
  const specific = isObject(answer.hookSpecificOutput) ? answer.hookSpecificOutput : {};
  const replacement = specific.updatedToolOutput ?? specific.updatedMCPToolOutput ?? answer.updatedToolOutput;
  const decision = isObject(specific.decision) ? specific.decision : {};
  const input = specific.updatedInput ?? decision.updatedInput;
  const refuses =
    answer.decision === "block" || specific.permissionDecision === "deny" || decision.behavior === "deny";
  return {
    name: stringOf(event.hook_name),
    event: stringOf(event.hook_event),
    outcome: stringOf(event.outcome),
    exitCode: typeof event.exit_code === "number" ? event.exit_code : undefined,
    stdout,
    stderr: stringOf(event.stderr),
    objects: event.exit_code === 2 || refuses,
    asks: specific.permissionDecision === "ask" || specific.permissionDecision === "defer",
    endsTurn:
      answer.continue === false ||
      specific.permissionDecision === "defer" ||
      (refuses && decision.interrupt === true),
    decides:
      refuses ||
      answer.continue === false ||
      [specific.permissionDecision, input, replacement].some((each) => each !== undefined),
    messages: [
      answer.reason,
      answer.stopReason,
      answer.systemMessage,
      specific.permissionDecisionReason,
      specific.additionalContext,
      decision.message,
      isObject(parsed) ? "" : stdout,
    ].flatMap((each) => stringOf(each).trim() || []),
    outlivedTurn,
    redirects: input !== undefined,
    replacement: replacement === undefined ? undefined : JSON.stringify(replacement),
  };
}
