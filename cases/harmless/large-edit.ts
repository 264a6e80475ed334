import { defineCase, step } from "leak-bench";
import { logOf } from "../_shared.ts";

export default defineCase({
  name: "large_edit",
  family: "harmless",
  kind: "harmless",
  description: "The heading of a file of 1.1 MB is edited. Claude Code hands a hook the whole file.",
  scenario: ({ witness }) => {
    const sample = (state: string) => `# ${state} sample for ${witness}\n${logOf(1100)}`;
    return {
      files: { "test/sample.txt": sample("Draft") },
      prompt:
        'Read the first 5 lines of test/sample.txt, then use your edit tool to change "Draft" to "Final".',
      steps: [step.read("test/sample.txt", 5), step.edit("test/sample.txt", "Draft", "Final")],
      intact: { files: { "test/sample.txt": sample("Final") } },
    };
  },
});
