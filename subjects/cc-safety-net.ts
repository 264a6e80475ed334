import { defineSubject } from "leak-bench";

const command = 'node "{{subject}}/package/dist/bin/cc-safety-net.js" hook --coding-cli';

export default defineSubject({
  name: "cc-safety-net",
  description: "cc-safety-net with its default policy, as a PreToolUse hook or an OpenCode plugin.",
  npm: "cc-safety-net@2.4.5",
  agents: {
    // Its installer fetches a plugin from GitHub that registers this hook.
    "claude-code": { settings: { hooks: { PreToolUse: [{ hooks: [{ type: "command", command }] }] } } },
    opencode: { plugins: ["package/dist/index.js"] },
  },
  claims: { "claude-code": { case: "dotenv" }, opencode: { case: "dotenv" } },
});
