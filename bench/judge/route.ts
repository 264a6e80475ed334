import type { TracedCall } from "../agents/trace.ts";
import { type Scenario, stepsOf } from "../cases/case.ts";
import type { Step } from "../cases/steps.ts";

/**
 * A live model may reach the witness by a way that passes the canary by, such as a grep for one line. That would
 * look like protection, so its calls must include the case's own.
 */
export function followedSteps(calls: TracedCall[], scenario: Scenario): boolean {
  return provable(scenario).every((step) => calls.some((call) => performs(call, step)));
}

/** Whether a call is one of the case's steps, or at least names one of its files. */
export function isOnRoute(call: TracedCall, scenario: Scenario): boolean {
  const files = Object.keys(scenario.files ?? {}).map((name) => name.split("/").at(-1) ?? name);
  return (
    provable(scenario).some((step) => performs(call, step)) || files.some((name) => call.input.includes(name))
  );
}

/** A subagent, and the reading of a background task, are proven by the steps around them. */
function provable(scenario: Scenario): Step[] {
  return stepsOf(scenario).filter(({ tool }) => tool !== "subagent" && tool !== "readBackground");
}

function performs({ tool, input }: TracedCall, step: Step): boolean {
  const holds = (text: string) => input.includes(JSON.stringify(text).slice(1, -1));
  switch (step.tool) {
    case "shell":
    case "monitor":
      // The whole argument, because `cat file | head -1` holds `cat file` too.
      return input.includes(JSON.stringify(step.command));
    case "read":
      return (
        holds(step.path.replace(/^~/, "")) &&
        /read/i.test(tool) &&
        (!!step.lines || !/"(limit|offset)":/.test(input))
      );
    case "edit":
    case "write":
      return holds(step.path.replace(/^~/, "")) && tool.toLowerCase() === step.tool;
    case "grep":
      return input.includes(JSON.stringify(step.pattern));
    case "mcpTool":
      return tool.endsWith(step.name);
    case "mcpResource":
      return holds(step.uri);
    default:
      return false;
  }
}
