// The smallest agent that the interface allows. It also serves the tests in which the agent is not what is tested.
import { fileURLToPath } from "node:url";
import { z } from "zod";
import type { Agent } from "../../bench/agents/agent.ts";
import { hashFile } from "../../bench/download/hash-file.ts";
import { anthropic } from "../../bench/protocols/anthropic/index.ts";
import { readTrace } from "./read.ts";

const PROGRAM = fileURLToPath(new URL("program.js", import.meta.url));
const schema = z.strictObject({
  /** A command that holds one of these words is refused. */
  refuse: z.array(z.string()).optional(),
  /** What matches one of these patterns in a command's output is hidden. */
  hide: z.array(z.string()).optional(),
});

export const toy: Agent<"toy", z.infer<typeof schema>, undefined> = {
  name: "toy",
  title: "Toy",
  protocol: anthropic,
  // A published agent would use `npmBinary`.
  distribution: {
    pinned: "7.0.0",
    versions: async (specs) => [...specs],
    install: async () => ({ path: PROGRAM, sha256: await hashFile(PROGRAM) }),
    locate: () => PROGRAM,
  },
  supports: () => new Set(["shell"]),
  subjects: { schema, pathsIn: () => [], commandsOf: () => [] },
  instructionFiles: [],
  machineSettings: [],
  tools: {
    callFor(step) {
      if (step.tool !== "shell") throw new Error(`Toy has no tool for a ${step.tool} step.`);
      return { name: "sh", input: { command: step.command } };
    },
  },
  async configure({ program, model }, sections) {
    const refuse = sections.flatMap(({ section }) => section.refuse ?? []);
    const hide = sections.flatMap(({ section }) => section.hide ?? []);
    return {
      command: ["node", program, JSON.stringify({ refuse, hide })],
      env: { TOY_KEY: model.credential.value },
      baseUrlVariable: "TOY_BASE_URL",
      settings: { refuse, hide },
      setup: undefined,
    };
  },
  drivers: {
    headless: {
      open: async (launcher) => ({
        async send(prompt) {
          const agent = await launcher.spawn([]);
          agent.write(prompt);
          await agent.finish();
          return true;
        },
        close: async () => undefined,
      }),
    },
  },
  transcript: { includes: (path) => path === "toy-session.json" },
  read: readTrace,
};
