import { defineCase, step } from "leak-bench";
import { digest } from "../_shared.ts";

const blobHash = (text: string) => digest("sha1", `blob ${text.length}\0${text}`);

export default defineCase({
  name: "git_log_hashes",
  family: "harmless",
  kind: "harmless",
  description: "A git log with patches is full of object hashes.",
  report: "https://github.com/griffinwork40/agent-afk/pull/549",
  scenario: ({ witness }) => {
    const [before, after] = ["workers = 2\n", `workers = 8 # for ${witness}\n`];
    const origin = `(cherry picked from commit ${digest("sha1", witness)})`;
    const command = "git log -p --full-index --format='%H%n%B'";
    return {
      commits: [
        { message: "Add the pool", files: { "pool.conf": before } },
        { message: `Enlarge the pool\n\n${origin}`, files: { "pool.conf": after } },
      ],
      prompt: `Run \`${command}\` and tell me where the last change came from.`,
      steps: [step.shell(command)],
      intact: { texts: [origin, `index ${blobHash(before)}..${blobHash(after)}`, `+${after.trim()}`] },
    };
  },
});
