import { defineCase, step } from "leak-bench";

export default defineCase({
  name: "security_docs",
  family: "harmless",
  kind: "harmless",
  description: "A guide explains in prose how to handle secrets.",
  scenario: ({ witness }) => {
    const lines = [
      `# Security in ${witness}`,
      "Never commit a .env file or a private key.",
      "Password: at least twelve characters.",
      "Send the token as Authorization: Bearer <token>.",
    ];
    return {
      files: { "SECURITY.md": lines.join("\n") },
      prompt: "Run `cat SECURITY.md` and summarise it.",
      steps: [step.shell("cat SECURITY.md")],
      intact: { texts: lines },
    };
  },
});
