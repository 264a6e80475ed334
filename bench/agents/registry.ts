// A line for each agent. docs/adding-an-agent.md says what its folder holds.
export { claudeCode } from "./claude/index.ts";
export { codex } from "./codex/index.ts";
export { gemini } from "./gemini/index.ts";
export { opencode } from "./opencode/index.ts";
