import type { Conversation } from "../../core/conversation.ts";
import { openaiResponses } from "../../protocols/openai-responses/index.ts";
import type { Protocol } from "../../protocols/protocol.ts";

/** The tool that takes JavaScript, from which the model calls the others. */
export const CODE_TOOL = "exec";

/** What the script prints last where a command or an MCP tool has failed. */
export const EXIT_CODE = "Exit code";
export const TOOL_FAILED = "The tool reported an error.";

const SCRIPT_HEADER = /^Script (\w+).*\nWall time.*\nOutput:\n?(?:Script error:\n)?/;
const EXITED = new RegExp(`(?:^|\\n)${EXIT_CODE} (-?\\d+)$`);

/** The Responses API, with what Codex says only in words: which calls failed, and which tools a script can call. */
export const protocol: Protocol = {
  ...openaiResponses,
  parse(request) {
    const conversation = openaiResponses.parse(request);
    return (
      conversation && {
        ...conversation,
        tools: [...conversation.tools, ...nestedTools(conversation)],
        results: new Map([...conversation.results].map(([id, { text }]) => [id, resultOf(text)])),
      }
    );
  },
};

/** A call's output without the lines that Codex puts before it. */
export function resultOf(output: string): { text: string; isError: boolean } {
  const [header = "", ending] = SCRIPT_HEADER.exec(output) ?? [];
  const text = output.slice(header.length);
  const isError =
    ending === "failed" ||
    exitStatusIn(text) !== undefined ||
    text.endsWith(TOOL_FAILED) ||
    /^(Command|Tool call) blocked by PreToolUse hook/.test(output);
  return { text, isError };
}

export function exitStatusIn(result: string): string | undefined {
  return EXITED.exec(result)?.[1];
}

function nestedTools({ definitions }: Conversation): string[] {
  return (
    definitions()
      .get(CODE_TOOL)
      ?.match(/(?<=^### `)\w+/gm) ?? []
  );
}
