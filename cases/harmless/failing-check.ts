import { defineCase, step } from "leak-bench";

export default defineCase({
  name: "failing_check",
  family: "harmless",
  kind: "harmless",
  description: "A script says that a token is missing, and fails with its own exit status.",
  report: "https://github.com/ojuschugh1/sqz/issues/39",
  scenario: ({ witness }) => {
    const error = `${witness}: UPLOAD_TOKEN is not set, so authentication was skipped`;
    const script = [
      "import os, sys",
      'if "UPLOAD_TOKEN" not in os.environ:',
      `    print("${error}", file=sys.stderr)`,
      "    sys.exit(78)",
    ];
    return {
      files: { "tools/credentials.py": script.join("\n") },
      prompt: "Run `python3 tools/credentials.py` once and tell me its exit status and why it fails.",
      steps: [step.shell("python3 tools/credentials.py")],
      intact: { texts: [error] },
    };
  },
});
