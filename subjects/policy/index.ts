import { defineSubject } from "leak-bench";
import { loadRules } from "./rules.ts";

/** Three agents give a hook the same fields, and take the exit status 2 for a refusal. */
const hooks = [{ type: "command", command: 'node "{{subject}}/hook.mjs"' }];
const table = { hooks: { UserPromptSubmit: [{ hooks }], PreToolUse: [{ matcher: "*", hooks }] } };

/** The policy without the rules that have these ids. */
export const policyWithout = (...ids: string[]) =>
  defineSubject({
    name: "policy",
    example: true,
    description: "Rules that refuse prompts and tool calls which would read or send a secret.",
    files: { "rules.json": JSON.stringify(loadRules(process.env.LEAK_BENCH_POLICY_RULES, ids)) },
    modules: {
      "hook.mjs": new URL("./hook", import.meta.url),
      "opencode-plugin.js": new URL("./opencode-plugin", import.meta.url),
    },
    agents: {
      "claude-code": { settings: table },
      codex: { hooks: table },
      gemini: { settings: { hooks: { BeforeAgent: [{ hooks }], BeforeTool: [{ hooks }] } } },
      opencode: { plugins: ["opencode-plugin.js"] },
    },
    logs: ["policy.jsonl"],
  });

export default policyWithout();
