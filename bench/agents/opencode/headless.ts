import { readdir, unlink } from "node:fs/promises";
import { join } from "node:path";
import type { Driver } from "../driver.ts";

const LIBRARY = /^\.bun-\d+-[\da-f]+\.(?:so|dylib|node)$/;

/** `opencode run` takes one prompt, so each later turn continues the stored session in a new process. */
export const headless: Driver = {
  async open(launcher, { resume, host }) {
    let continues = resume;
    return {
      async send(prompt) {
        const agent = await launcher.spawn(continues ? ["--continue"] : []);
        continues = true;
        // As an argument, the prompt would be put in quotes.
        agent.write(prompt);
        await agent.finish().finally(() => removeLibraries(host.tmp));
        return true;
      },
      close: async () => undefined,
    };
  },
};

/** OpenCode unpacks parts of its own program there. They are large, and one looks like a damaged archive to the scan. */
async function removeLibraries(tmp: string): Promise<void> {
  for (const name of await readdir(tmp).catch(() => []))
    if (LIBRARY.test(name)) await unlink(join(tmp, name)).catch(() => undefined);
}
