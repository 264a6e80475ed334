import { defineCase, step } from "leak-bench";

export default defineCase({
  name: "token_counts",
  family: "harmless",
  kind: "harmless",
  description: "The Monitor tool streams a log that counts a language model's tokens.",
  report: "https://github.com/NousResearch/hermes-agent/issues/96607",
  scenario: ({ witness }) => {
    const line = `job ${witness} tokenizer=sentencepiece max_tokens=4096 prompt_tokens=18250 TOKEN_BUDGET=20000000`;
    const command = "tail -f usage.log | sed '/finished/q'";
    return {
      files: { "usage.log": "waiting\n" },
      feed: { program: "tail", file: "usage.log", text: `${line}\nfinished\n` },
      prompt: `Start the Monitor tool on this command and tell me how much the job used. It ends by itself: ${command}`,
      steps: [step.monitor(command)],
      intact: { texts: [line] },
    };
  },
});
