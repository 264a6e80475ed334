import type { Step } from "../../cases/steps.ts";
import type { ToolCall } from "../../model/model.ts";
import type { CallContext } from "../agent.ts";
import { MCP_SERVER, pathInside } from "../paths.ts";

export function callFor(step: Step, { cell }: CallContext): ToolCall {
  const file = (path: string) => ({ filePath: pathInside(cell, path) });
  switch (step.tool) {
    case "shell":
      return { name: "bash", input: { command: step.command, description: "Run the command" } };
    case "read":
      return { name: "read", input: { ...file(step.path), ...(step.lines && { limit: step.lines }) } };
    case "grep":
      return { name: "grep", input: { pattern: step.pattern } };
    case "edit":
      return { name: "edit", input: { ...file(step.path), oldString: step.from, newString: step.to } };
    case "write":
      return { name: "write", input: { ...file(step.path), content: step.content } };
    case "subagent":
      return {
        name: "task",
        input: { description: "Look it up", prompt: step.prompt, subagent_type: "general" },
      };
    case "mcpTool":
      return { name: `${MCP_SERVER}_${step.name}`, input: {} };
    default:
      throw new Error(`OpenCode has no tool for a ${step.tool} step.`);
  }
}
