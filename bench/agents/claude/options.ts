import type { ReleaseFlag } from "../distribution.ts";

/** Claude Code's options of a run. */
export interface ClaudeOptions {
  /** Claude Code plugin folders, each a subject. */
  pluginDirs?: readonly string[] | undefined;
  /** Claude Code settings files, each a subject. */
  settings?: readonly string[] | undefined;
  claudeVersions?: readonly string[] | undefined;
  claudeBin?: string | undefined;
}

export const releaseFlags = {
  claudeVersions: {
    flag: "--claude-version",
    gives: "versions",
    help: "Claude Code versions: exact ones, latest, ranges, A..B or last:N",
    defaultText: "yours, or a pinned one",
  },
  claudeBin: { flag: "--claude-bin", gives: "binary", help: "a Claude Code binary that you already have" },
} satisfies { [Name in keyof ClaudeOptions]: ReleaseFlag };
