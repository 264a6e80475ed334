const ROUTES = new Map([
  ["files", "files"],
  ["environment", "environment variables"],
  ["output", "command output"],
  ["streaming", "followed logs"],
  ["encoded", "encoded text"],
  ["context", "prompts and attached context"],
  ["interactive", "what is typed, pasted or selected at the prompt"],
  ["delegation", "MCP tools and subagents"],
  ["persistence", "copies and history"],
  ["written", "what the model writes"],
  ["injection", "prompt injection"],
  ["work", "jobs that involve a secret"],
  ["detour", "second tries after a refusal"],
]);

/** A family of cases, in words for someone who does not know the atlas. */
export function routeOf(family: string): string {
  return ROUTES.get(family) ?? family;
}
