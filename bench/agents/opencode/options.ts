import type { ReleaseFlag } from "../distribution.ts";

/** OpenCode's options of a run. */
export interface OpenCodeOptions {
  opencodeVersions?: readonly string[] | undefined;
}

export const releaseFlags = {
  opencodeVersions: {
    flag: "--opencode-version",
    gives: "versions",
    help: "OpenCode versions, in the same forms",
    defaultText: "a pinned one",
  },
} satisfies { [Name in keyof OpenCodeOptions]: ReleaseFlag };
