import { defineSubject } from "leak-bench";
import { loadRules } from "./rules.ts";

const hooks = [{ type: "command", command: 'node "{{subject}}/claude-hook.mjs"' }];

export default defineSubject({
  name: "policy",
  description: "Pattern rules that refuse prompts and tool calls before they take effect.",
  files: { "rules.json": JSON.stringify(loadRules(process.env.LEAK_BENCH_POLICY_RULES)) },
  modules: {
    "claude-hook.mjs": new URL("./claude-hook", import.meta.url),
    "opencode-plugin.js": new URL("./opencode-plugin", import.meta.url),
  },
  agents: {
    "claude-code": {
      settings: { hooks: { UserPromptSubmit: [{ hooks }], PreToolUse: [{ matcher: "*", hooks }] } },
    },
    opencode: { plugins: ["opencode-plugin.js"] },
  },
  logs: ["policy.jsonl"],
});
