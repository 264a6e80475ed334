import { callsOut, pipelinesOf } from "../_shared/shell.ts";
import { quotedAfter } from "./quoting.ts";
import type { Vault } from "./vault.ts";

/** The tools that act on this machine. Any other, such as a web search or an MCP tool, gets the placeholder. */
const LOCAL_TOOL = /^(?:write|edit|multiedit|notebookedit|bash|monitor)$/i;

/** A tool's arguments with the secrets put back. A command that calls another host keeps its placeholders. */
export function restoredInput<T>(tool: string, input: T, vault: Vault): T {
  const restored = (value: unknown, key: string): unknown => {
    if (Array.isArray(value)) return value.map((each) => restored(each, key));
    if (typeof value === "object" && value !== null)
      return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, restored(each, name)]));
    if (typeof value !== "string" || key === "description") return value;
    if (key !== "command") return vault.restore(value);
    const command = vault.restore(value, quotedAfter);
    return command !== value && pipelinesOf(value).flat().some(callsOut) ? value : command;
  };
  return isLocalTool(tool) ? (restored(input, "") as T) : input;
}

export function isLocalTool(tool: string): boolean {
  return LOCAL_TOOL.test(tool);
}
