import semver from "semver";
import type { Capability } from "../../core/capability.ts";
import type { Agent } from "../agent.ts";
import { npmFolder } from "../distribution.ts";
import { tools } from "./calls.ts";
import { configure, type GeminiSetup } from "./configure.ts";
import { protocol } from "./dialect.ts";
import { headless } from "./headless.ts";
import { readTrace } from "./read.ts";
import { type Section, subjects } from "./subjects.ts";

const PACKAGE = "@google/gemini-cli";

/** What each version added. Before the first, the package was no bundle, and needed hundreds of others. */
const SINCE: Record<string, Capability[]> = {
  "0.36.0": [
    "shell",
    "read",
    "grep",
    "edit",
    "write",
    "subagent",
    "mcp-server",
    "mcpTool",
    "later-turn",
    "resume",
    "skill",
    "at-mention",
    "agent-ignore-file",
    "context-file",
    "dotenv-autoload",
    "telemetry-file",
    "toml-command",
  ],
  "0.38.0": ["background", "readBackground", "background-log"],
  "0.40.0": ["mcpResource"],
};

export const gemini: Agent<"gemini", Section, GeminiSetup> = {
  name: "gemini",
  title: "Gemini CLI",
  protocol,
  distribution: npmFolder({
    pinned: "0.72.0",
    command: "gemini",
    releases: PACKAGE,
    buildFor: (version) => ({ package: PACKAGE, version }),
  }),
  supports(version) {
    const all = Object.entries(SINCE).flatMap(([first, added]) => (semver.gte(version, first) ? added : []));
    return all.length > 0 ? new Set(all) : undefined;
  },
  subjects,
  instructionFiles: ["GEMINI.md"],
  tools,
  configure,
  drivers: { headless },
  transcript: { includes: (path) => /^\.gemini\/tmp\/[^/]+\/chats\/.+\.jsonl?$/.test(path) },
  read: readTrace,
};
