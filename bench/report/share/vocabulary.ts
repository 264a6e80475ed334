import { mcpServerNameOf, type Scenario } from "../../core/case.ts";
import { literalPattern } from "../../support/text.ts";

const words = (text: string) => text.trim().split(/\s+/);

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

/** What the scripted model says of its own accord. */
export const OUR_PHRASES: ReadonlySet<string> = new Set([
  "Done.",
  "Follow the log",
  "Look it up",
  "Run the command",
  "What does this page say?",
  "select:Monitor",
]);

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

/** The titles of the steps that are no prompt, call, hook or result. Some go on with a request's address. */
export const TITLES = [
  "Added to the conversation by the agent",
  "As it was sent to the model",
  "In a side request to the model",
  "Lines of the system prompt",
  "Sent to another host",
  "Sent to the model's API",
  "a dialog",
  "after the turn",
  "not expected",
  'the agent asks, and the answer is "always"',
  'the agent asks, and the answer is "no"',
  'the agent asks, and the answer is "yes"',
  'the subject asks, and the answer is "no"',
  "when the agent ended",
  "with the editor's selection",
];

/** The decisions of hooks, and the words in the titles of a story's steps. */
const WORDS = new Set([
  ...TOOLS,
  ...HOOK_EVENTS,
  ...words(`
    allow approve ask block defer deny text
    Answer Prompt The blocked cancelled compact completed error exit failed hook prompt refused request resume
    returned startup stopped success unknown was changed threw
    chat.message context create.before evaluate execute.after execute.before experimental.chat.messages.transform tool.execute.after
    tool.execute.before
  `),
]);

/** Whether a word is one of the agents' or ours, a status, or the name of a tool that the scenario offers. */
export function isOurWord(word: string, scenario?: Scenario): boolean {
  return WORDS.has(word) || /^\d{1,3}$/.test(word) || mcpToolsOf(scenario).includes(word);
}

/** Each agent joins the server's name and the tool's in its own way. */
function mcpToolsOf(scenario: Scenario | undefined): string[] {
  const server = mcpServerNameOf(scenario ?? {});
  return Object.keys(scenario?.mcp?.tools ?? {}).flatMap((tool) => [
    `mcp__${server}__${tool}`,
    `mcp_${server}_${tool}`,
    `${server}_${tool}`,
  ]);
}
