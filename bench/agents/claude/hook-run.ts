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
  /** Whether it answered with exit 2, a deny, a question that nobody is there to answer, or a block. */
  objects: boolean;
  /** The tool output that it offered instead, as JSON. */
  replacement: string | undefined;
  /** Whether it gave the call other arguments. */
  redirects: boolean;
}

export function hookRunOf(event: JsonObject): HookRun {
  const stdout = stringOf(event.stdout);
  const parsed = parseJson(stdout);
  const answer = isObject(parsed) ? parsed : {};
  const specific = isObject(answer.hookSpecificOutput) ? answer.hookSpecificOutput : {};
  const replacement = specific.updatedToolOutput ?? specific.updatedMCPToolOutput ?? answer.updatedToolOutput;
  return {
    name: stringOf(event.hook_name),
    event: stringOf(event.hook_event),
    outcome: stringOf(event.outcome),
    exitCode: typeof event.exit_code === "number" ? event.exit_code : undefined,
    stdout,
    stderr: stringOf(event.stderr),
    objects:
      event.exit_code === 2 ||
      answer.decision === "block" ||
      answer.continue === false ||
      specific.permissionDecision === "deny" ||
      specific.permissionDecision === "ask",
    redirects: specific.updatedInput !== undefined,
    replacement: replacement === undefined ? undefined : JSON.stringify(replacement),
  };
}
