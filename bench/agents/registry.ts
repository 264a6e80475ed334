import type { ClaudeOptions } from "./claude/options.ts";
import type { ClaudeShortFields } from "./claude/section.ts";
import type { CodexOptions } from "./codex/options.ts";
import type { GeminiOptions } from "./gemini/options.ts";
import type { OpenCodeOptions } from "./opencode/options.ts";
import type { OpenCodeShortFields } from "./opencode/subjects.ts";

/** The options of a run that belong to one agent. */
export interface ReleasedOptions extends ClaudeOptions, CodexOptions, GeminiOptions, OpenCodeOptions {}

/** Short forms for parts of a subject's `agents`. */
export interface ReleasedSubjectFields extends ClaudeShortFields, OpenCodeShortFields {}

// A line for each agent. docs/adding-an-agent.md says what its folder holds.
export { claudeCode } from "./claude/index.ts";
export { codex } from "./codex/index.ts";
export { gemini } from "./gemini/index.ts";
export { opencode } from "./opencode/index.ts";
