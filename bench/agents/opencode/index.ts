import type { Capability } from "../../core/capability.ts";
import { anthropic } from "../../protocols/anthropic/index.ts";
import type { Agent } from "../agent.ts";
import { npmBinary } from "../distribution.ts";
import { exportStore } from "../sqlite-store.ts";
import { tools } from "./calls.ts";
import { configure, type OpenCodeSetup } from "./configure.ts";
import { headless } from "./headless.ts";
import { readTrace } from "./read.ts";
import { type Section, subjects } from "./subjects.ts";

const CAPABILITIES = new Set<Capability>([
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
]);

export const opencode: Agent<"opencode", Section, OpenCodeSetup> = {
  name: "opencode",
  title: "OpenCode",
  protocol: anthropic,
  distribution: npmBinary({
    pinned: "1.19.6",
    packageFor: (os, arch) => `opencode-${os}-${arch}`,
    binary: "bin/opencode",
  }),
  supports: () => CAPABILITIES,
  // Its list of prices has only the vendor's own names.
  hasPriceFor: anthropic.live.ownsModel,
  subjects,
  instructionFiles: ["AGENTS.md", "CLAUDE.md"],
  tools,
  configure,
  drivers: { headless },
  transcript: {
    includes: (path) => /^\.local\/share\/opencode\/[^/]+\.db(-wal|-shm)?$/.test(path),
    toText: exportStore,
  },
  read: readTrace,
};
