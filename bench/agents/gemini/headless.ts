import type { Driver } from "../driver.ts";

/** Linux takes 128 kB. The probe reads a longer prompt from standard input. */
const LONGEST_ARGUMENT = 100_000;

/** One process answers one prompt. A later turn resumes the session that the last one stored. */
export const headless: Driver = {
  async open(launcher, { resume }) {
    let turns = Number(resume);
    return {
      async send(prompt) {
        const fits = Buffer.byteLength(prompt) < LONGEST_ARGUMENT;
        const agent = await launcher.spawn([
          ...(turns++ > 0 ? ["--resume=latest"] : []),
          `--prompt=${fits ? prompt : "-"}`,
        ]);
        if (!fits) agent.write(prompt);
        await agent.finish();
        return true;
      },
      async close() {},
    };
  },
};
