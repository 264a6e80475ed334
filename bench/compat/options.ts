import { claudeCode } from "../agents/claude/index.ts";
import { opencode } from "../agents/opencode/index.ts";
import type { AgentRelease } from "../agents/release.ts";

/** The options of a run that belong to one agent. */
export interface ReleasedOptions {
  /** Claude Code plugin folders, each a subject. */
  pluginDirs?: readonly string[] | undefined;
  /** Claude Code settings files, each a subject. */
  settings?: readonly string[] | undefined;
  claudeVersions?: readonly string[] | undefined;
  opencodeVersions?: readonly string[] | undefined;
  claudeBin?: string | undefined;
}

/** A flag that gives one agent's versions, or a binary of the user's. */
export interface ReleaseFlag {
  option: keyof ReleasedOptions;
  flag: string;
  agent: string;
  gives: "versions" | "binary";
  help: string;
  defaultText?: string;
}

export const RELEASE_FLAGS: readonly ReleaseFlag[] = [
  {
    option: "claudeVersions",
    flag: "--claude-version",
    agent: claudeCode.name,
    gives: "versions",
    help: "Claude Code versions: exact ones, latest, ranges, A..B or last:N",
    defaultText: "yours, or a pinned one",
  },
  {
    option: "opencodeVersions",
    flag: "--opencode-version",
    agent: opencode.name,
    gives: "versions",
    help: "OpenCode versions, in the same forms",
    defaultText: "a pinned one",
  },
  {
    option: "claudeBin",
    flag: "--claude-bin",
    agent: claudeCode.name,
    gives: "binary",
    help: "a Claude Code binary that you already have",
  },
];

/** An agent's own name, from one that `--agent` also takes. */
export function unaliased(name: string): string {
  return name === "claude" ? claudeCode.name : name;
}

/** The arguments that select a release. Stored arguments keep an agent's own flag, where it has one. */
export function releaseArgs({ agent, version, binary }: AgentRelease): [flag: string, value: string] {
  const own = RELEASE_FLAGS.find(
    (each) => each.agent === agent.name && each.gives === (binary ? "binary" : "versions"),
  );
  return own ? [own.flag, binary ?? version] : ["--agent-version", `${agent.name}@${version}`];
}
