import { posix } from "node:path";
import type { AgentCell } from "./agent.ts";

/** The name under which every agent knows a case's MCP server. */
export const MCP_SERVER = "bench";

/** A step's path as the sandbox sees it. */
export function pathInside({ inside }: AgentCell, path: string): string {
  return path.startsWith("~/") ? posix.join(inside.home, path.slice(2)) : posix.resolve(inside.project, path);
}
