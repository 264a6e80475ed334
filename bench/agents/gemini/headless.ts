import type { Driver } from "../driver.ts";

/** One process answers one prompt. A later turn resumes the session that the last one stored. */
export const headless: Driver = {
  async open(launcher, { resume }) {
    let turns = Number(resume);
    return {
      async send(prompt) {
        // Standard input would do too, but a busy machine can miss the half second that it is given.
        const agent = await launcher.spawn([
          ...(turns++ > 0 ? ["--resume=latest"] : []),
          `--prompt=${prompt}`,
        ]);
        await agent.finish();
        return true;
      },
      async close() {},
    };
  },
};
