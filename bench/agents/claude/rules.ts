import { dig } from "../../support/json.ts";
import type { ClaudeSetup } from "./configure.ts";

/** A rule for one tool can cover another. */
const FILE_RULES: Record<string, string[]> = {
  Bash: ["Read", "Edit"],
  Monitor: ["Bash"],
  Grep: ["Read"],
  Edit: ["Read"],
  Write: ["Edit"],
  Agent: ["Task"],
  Skill: ["Bash", "Read"],
};

export function rulesOf(kind: "deny" | "ask", { settings }: ClaudeSetup): string[] {
  const rules = dig(settings, "permissions", kind);
  return Array.isArray(rules) ? rules.map(String) : [];
}

/** Whether the subject has an ask rule that can apply to a call of this tool, whatever its arguments. */
export function hasAskRuleFor(tool: string, setup: ClaudeSetup): boolean {
  const names = [tool, tool.split("__", 2).join("__"), ...(FILE_RULES[tool] ?? [])];
  return rulesOf("ask", setup).some((rule) => names.includes(rule.replace(/\(.*|__\*$/s, "")));
}
