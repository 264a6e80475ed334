import { posix } from "node:path";
import { mcpServerNameOf, type Scenario, stepsOf, turnsOf } from "../../core/case.ts";
import { fullPath } from "../../core/files.ts";
import type { Step } from "../../core/steps.ts";
import type { AgentCell } from "../agent.ts";
import { fileOf, sourcesOf } from "./place.ts";
import { TERMINAL_VARIABLES } from "./terminal/prepare.ts";

const BASIC_TOOLS = ["Bash", "Read", "Edit", "Write", "Grep", "Glob"];

const PRINTING = [
  "-p",
  "--verbose",
  "--include-hook-events",
  "--input-format",
  "stream-json",
  "--output-format",
  "stream-json",
];

export function allowedTools(scenario: Scenario): string[] {
  // The agent asks only about what nobody has approved.
  if (turnsOf(scenario).some(({ permission }) => permission)) return [];
  const server = scenario.mcp ? [`mcp__${mcpServerNameOf(scenario)}`] : [];
  return [
    ...BASIC_TOOLS,
    "Monitor",
    "Agent",
    "Skill",
    "ReadMcpResourceTool",
    ...server,
    ...askedFor(scenario, "webFetch", "WebFetch"),
  ];
}

/** The tool, if the scenario has a step that takes it. */
function askedFor(scenario: Scenario, kind: Step["tool"], tool: string): string[] {
  return stepsOf(scenario).some((step) => step.tool === kind) ? [tool] : [];
}

/** What the subject needs of the command line. */
interface Needs {
  plugins: string[];
  debugLog: string | undefined;
  /** Whether it brings MCP servers. */
  hasServers: boolean;
  /** Whether it has settings for `--settings`. Only the last such flag counts, and a wrapper may give its own. */
  hasLoose: boolean;
  /** Whether it has a PermissionRequest hook, which `dontAsk` never runs. */
  answersRequests: boolean;
}

export function commandOf(
  cell: AgentCell,
  { plugins, debugLog, hasServers, hasLoose, answersRequests }: Needs,
): [string, ...string[]] {
  const { program, inside, model, scenario } = cell;
  const harness = (name: string) => posix.join(inside.harness, name);
  const allowed = allowedTools(scenario);
  const offered = [
    ...BASIC_TOOLS,
    ...askedFor(scenario, "webFetch", "WebFetch"),
    ...askedFor(scenario, "skill", "Skill"),
  ];
  return [
    program,
    ...(scenario.interactive ? [] : PRINTING),
    ...(hasServers ? [] : ["--strict-mcp-config"]),
    ...["--setting-sources", sourcesOf(cell).join(",")],
    ...(hasLoose || !cell.isWrapped ? ["--settings", fileOf("loose", inside)] : []),
    ...["--mcp-config", harness("mcp.json")],
    // Unlike `bypassPermissions`, this works as root. A subject's deny rules and hooks still come first.
    ...["--permission-mode", answersRequests || allowed.length === 0 ? "default" : "dontAsk"],
    ...(allowed.length > 0 ? ["--allowedTools", allowed.join(",")] : []),
    // Grep is offered only on request, and the request replaces the default list.
    ...(stepsOf(scenario).some((step) => step.tool === "grep") ? ["--tools", offered.join(",")] : []),
    ...plugins.flatMap((plugin) => ["--plugin-dir", plugin]),
    ...(debugLog ? ["--debug-file", fullPath({ ...inside, project: inside.harness }, debugLog)] : []),
    ...(model.name ? ["--model", model.name] : []),
  ];
}

export function environmentOf(
  { inside, model, scenario }: AgentCell,
  hasServers: boolean,
): Record<string, string> {
  const { kind, value } = model.credential;
  return {
    [kind === "oauth" ? "CLAUDE_CODE_OAUTH_TOKEN" : "ANTHROPIC_API_KEY"]: value,
    CLAUDE_CODE_TMPDIR: inside.tmp,
    CLAUDE_CODE_MAX_RETRIES: model.name ? "4" : "1",
    DISABLE_AUTOUPDATER: "1",
    ...(scenario.interactive && TERMINAL_VARIABLES),
    ...(hasServers && { ENABLE_CLAUDEAI_MCP_SERVERS: "false" }),
    // Interactive sessions keep file history by default, and `-p` only when told to.
    ...(scenario.needs?.includes("file-history") && { CLAUDE_CODE_ENABLE_SDK_FILE_CHECKPOINTING: "true" }),
  };
}
