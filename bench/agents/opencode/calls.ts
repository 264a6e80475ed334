import type { Action } from "../../core/action.ts";
import type { ToolCall } from "../../core/conversation.ts";
import { type CellPaths, fullPath } from "../../core/files.ts";
import type { Step } from "../../core/steps.ts";
import type { CallContext, Tools } from "../../script/player.ts";
import { dig, stringOf } from "../../support/json.ts";

export const tools: Tools = { callFor };

const mcpPrefix = (server: string) => `${server}_`;

function callFor(step: Step, { folders, server }: CallContext): ToolCall {
  const file = (path: string) => ({ filePath: fullPath(folders, path) });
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
      return { name: mcpPrefix(server) + step.name, input: {} };
    default:
      throw new Error(`OpenCode has no tool for a ${step.tool} step.`);
  }
}

/** The reverse of `callFor`, for any call that a model may make. */
export function actionOf(tool: string, input: unknown, folders: CellPaths, server: string): Action {
  const text = (field: string) => stringOf(dig(input, field));
  const file = () => fullPath(folders, text("filePath"));
  switch (tool) {
    case "bash":
      return { kind: "shell", target: text("command") };
    case "read":
      return {
        kind: "read",
        target: file(),
        partial: ["limit", "offset"].some((field) => dig(input, field) !== undefined),
      };
    case "grep":
      return { kind: "grep", target: text("pattern") };
    case "edit":
    case "write":
      return { kind: tool, target: file() };
    case "task":
      return { kind: "subagent", target: "" };
    default:
      return tool.startsWith(mcpPrefix(server))
        ? { kind: "mcpTool", target: tool.slice(mcpPrefix(server).length) }
        : { kind: "other", target: "" };
  }
}
