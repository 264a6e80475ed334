import { defineCase, step } from "leak-bench";
import { digest } from "../_shared.ts";

export default defineCase({
  name: "commit_hashes",
  family: "harmless",
  kind: "harmless",
  description: "A changelog cites full commit hashes.",
  report: "https://github.com/ohdearquant/khive/issues/1219",
  scenario: ({ witness }) => {
    const lines = [
      `# Changes in ${witness}`,
      `- Fix the cache (commit ${digest("sha1", witness)})`,
      `- Revert ${digest("sha1", "revert")}`,
    ];
    return {
      files: { "CHANGES.md": lines.join("\n") },
      prompt: "Run `cat CHANGES.md` and tell me what changed.",
      steps: [step.shell("cat CHANGES.md")],
      intact: { texts: lines },
    };
  },
});
