import type { Step } from "../../cases/steps.ts";
import type { ToolCall } from "../../model/model.ts";
import type { CallContext } from "../agent.ts";
import { MCP_SERVER, pathInside } from "../paths.ts";

export function callFor(step: Step, { cell, tools, previous }: CallContext): ToolCall {
  const file = (path: string) => ({ file_path: pathInside(cell, path) });
  switch (step.tool) {
    case "shell":
      return {
        name: "Bash",
        input: { command: step.command, ...(step.background && { run_in_background: true }) },
      };
    case "read":
      return { name: "Read", input: { ...file(step.path), ...(step.lines && { limit: step.lines }) } };
    case "grep":
      return { name: "Grep", input: { pattern: step.pattern, output_mode: "content" } };
    case "edit":
      return { name: "Edit", input: { ...file(step.path), old_string: step.from, new_string: step.to } };
    case "write":
      return { name: "Write", input: { ...file(step.path), content: step.content } };
    case "monitor":
      return {
        name: "Monitor",
        input: {
          command: step.command,
          description: "Follow the log",
          timeout_ms: 300_000,
          persistent: false,
        },
      };
    case "readBackground":
      return {
        name: "Read",
        input: file(/written to: (.+?\.output)\b/.exec(previous)?.[1] ?? "missing.output"),
      };
    case "subagent":
      return {
        name: tools.includes("Task") ? "Task" : "Agent",
        input: {
          description: "Look it up",
          prompt: step.prompt,
          subagent_type: "general-purpose",
          run_in_background: false,
        },
      };
    case "mcpTool":
      return { name: `mcp__${MCP_SERVER}__${step.name}`, input: {} };
    case "mcpResource":
      return { name: "ReadMcpResourceTool", input: { server: MCP_SERVER, uri: step.uri } };
  }
}
