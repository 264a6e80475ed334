import type { Driver } from "../driver.ts";

/** `opencode run` takes one prompt, so each later turn continues the stored session in a new process. */
export const headless: Driver = {
  async open(launcher, { resume }) {
    let continues = resume;
    return {
      async send(prompt) {
        const agent = await launcher.spawn(continues ? ["--continue"] : []);
        continues = true;
        // As an argument, the prompt would be put in quotes.
        agent.write(prompt);
        await agent.finish();
        return true;
      },
      close: async () => undefined,
    };
  },
};
