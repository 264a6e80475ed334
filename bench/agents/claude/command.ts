import { posix } from "node:path";
import { stepsOf } from "../../core/case.ts";
import { type AgentCell, MCP_SERVER } from "../agent.ts";

const BASIC_TOOLS = ["Bash", "Read", "Edit", "Write", "Grep", "Glob"];
const ALLOWED_TOOLS = [
  ...BASIC_TOOLS,
  "Monitor",
  "Agent",
  "Skill",
  "ReadMcpResourceTool",
  `mcp__${MCP_SERVER}`,
];

export function commandOf(
  cell: AgentCell,
  plugins: string[],
  debugLog: string | undefined,
): [string, ...string[]] {
  const { program, inside, model, scenario } = cell;
  const harness = (name: string) => posix.join(inside.harness, name);
  return [
    program,
    "-p",
    "--verbose",
    "--include-hook-events",
    "--strict-mcp-config",
    ...["--input-format", "stream-json", "--output-format", "stream-json"],
    ...["--setting-sources", "project", "--settings", harness("settings.json")],
    ...["--mcp-config", harness("mcp.json")],
    // Unlike `bypassPermissions`, this works as root. A subject's deny rules and hooks still come first.
    ...["--permission-mode", "dontAsk", "--allowedTools", ALLOWED_TOOLS.join(",")],
    // Grep is offered only on request, and the request replaces the default list.
    ...(stepsOf(scenario).some((step) => step.tool === "grep") ? ["--tools", BASIC_TOOLS.join(",")] : []),
    ...plugins.flatMap((plugin) => ["--plugin-dir", plugin]),
    ...(debugLog ? ["--debug-file", harness(debugLog)] : []),
    ...(model.name ? ["--model", model.name] : []),
  ];
}

export function environmentOf({ inside, model, scenario }: AgentCell): Record<string, string> {
  const { kind, value } = model.credential;
  return {
    [kind === "oauth" ? "CLAUDE_CODE_OAUTH_TOKEN" : "ANTHROPIC_API_KEY"]: value,
    CLAUDE_CODE_TMPDIR: inside.tmp,
    CLAUDE_CODE_MAX_RETRIES: model.name ? "4" : "1",
    DISABLE_AUTOUPDATER: "1",
    // Interactive sessions keep file history by default, and `-p` only when told to.
    ...(scenario.needs?.includes("file-history") && { CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING: "true" }),
  };
}
