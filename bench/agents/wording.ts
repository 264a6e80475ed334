// The words of the agents and their readers that hold nothing of a user's. A shared copy keeps these.
import { literalPattern } from "../support/text.ts";

export const words = (text: string) => text.trim().split(/\s+/);

/** The agents' own tools. */
export const TOOLS = words(`
  Agent Bash BashOutput Edit Glob Grep ListMcpResourcesTool Monitor MultiEdit NotebookEdit Read ReadMcpResourceTool
  Skill Task TaskOutput ToolSearch WebFetch WebSearch Write
  apply_patch collaboration.spawn_agent exec exec_command spawn_agent view_image wait wait_agent write_stdin
  activate_skill grep_search invoke_agent list_directory read_background_output read_file read_many_files
  read_mcp_resource replace run_shell_command web_fetch write_file
  bash edit execute glob grep read shell skill subagent task webfetch write
`);

export const HOOK_EVENTS = words(`
  ConfigChange CwdChanged Elicitation ElicitationResult FileChanged InstructionsLoaded MessageDisplay Notification
  PermissionDenied PermissionRequest PostCompact PostToolBatch PostToolUse PostToolUseFailure PreCompact PreToolUse
  SessionEnd SessionStart Setup Stop StopFailure SubagentStart SubagentStop UserPromptExpansion UserPromptSubmit
  WorktreeCreate WorktreeRemove
  AfterAgent AfterModel AfterTool BeforeAgent BeforeModel BeforeTool BeforeToolSelection PreCompress
`);

/** The fields of tool calls, and of what hooks are given and answer. */
export const FIELDS: ReadonlySet<string> = new Set(
  words(`
    additionalContext args behavior cmd code command content continue decision description error file filePath
    file_path hookEventName hookSpecificOutput hook_event_name id interrupted limit llmContent message name newString
    new_string oldString old_string output path pattern permissionDecision permissionDecisionReason prompt query reason
    run_in_background server skill stderr stdout stopReason systemMessage text tool tool_calls tool_input tool_name
    messages parts result status tool_response type updatedInput updatedMCPToolOutput updatedToolOutput uri url
  `),
);

/** How an agent words a refusal, and what a hook decided, where its JSON is cut short or has other output beside it. */
export const AGENTS_WORDING = new RegExp(
  [
    `Permission to use (${TOOLS.map(literalPattern).join("|")})\\b( with command)?`,
    "has been denied\\.",
    `(${HOOK_EVENTS.join("|")})(:(${TOOLS.map(literalPattern).join("|")}))? hook error:`,
    '"(permissionDecision|decision)": ?"(allow|approve|ask|block|defer|deny)"',
    '"continue": ?false',
    '"(additionalContext|tool_response|updatedInput|updatedMCPToolOutput|updatedToolOutput)":',
  ].join("|"),
  "g",
);

/** The clauses of a reason that only one agent's reader writes. */
export const CLAUSES = {
  causes: ["Codex stores a tool's output before a PostToolUse hook can replace it"],
  faults: ["gave no answer that Claude Code could use"],
  ownStops: [
    "it asks before its read tool opens a .env file",
    "it does not read files that .gitignore or .geminiignore lists",
    "it does not run a command with arguments from untrusted output, or a build whose files it changed",
    "it drops the output of a command that prints binary data",
    "it refuses a command that holds a command substitution",
    "its file tools do not leave the project",
    "its file tools refuse .env files, .git and node_modules, and links that lead out of the project",
    "its shell switches git's credential helpers off",
  ],
};
