import type { Agent } from "../agent.ts";
import { callFor } from "./calls.ts";
import { configure } from "./configure.ts";
import { converse } from "./converse.ts";
import { ownVersion } from "./own-version.ts";
import { readTrace } from "./read.ts";

export const claudeCode: Agent = {
  name: "claude-code",
  release: {
    pinned: "2.1.358",
    package: (os, arch) => `@anthropic-ai/claude-code-${os}-${arch}`,
    binary: "claude",
    own: ownVersion,
  },
  lacks: () => undefined,
  call: callFor,
  loadTool: (name) => ({ name: "ToolSearch", input: { query: `select:${name}`, max_results: 1 } }),
  configure,
  converse,
  // Beside the sessions lie large tool results, which are files like any other.
  isTranscript: (path) => /^\.claude\/projects\/.*\.jsonl$/.test(path),
  read: readTrace,
};
