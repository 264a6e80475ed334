import { stepsOf } from "../../cases/case.ts";
import type { Agent } from "../agent.ts";
import { callFor } from "./calls.ts";
import { configure } from "./configure.ts";
import { converse } from "./converse.ts";
import { readTrace } from "./read.ts";
import { exportStore } from "./store.ts";

const LACKING_STEPS = ["monitor", "readBackground", "mcpResource"];

export const opencode: Agent = {
  name: "opencode",
  release: { pinned: "1.19.6", package: (os, arch) => `opencode-${os}-${arch}`, binary: "bin/opencode" },
  lacks(scenario) {
    const step = stepsOf(scenario).find(
      (each) => LACKING_STEPS.includes(each.tool) || (each.tool === "shell" && each.background),
    );
    const missing =
      scenario.needs?.[0] ??
      (scenario.later?.some(({ after }) => after === "compact") ? "compaction on request" : undefined);
    if (step) return `opencode run has no ${step.tool === "shell" ? "background command" : step.tool} tool.`;
    return missing && `opencode run has no ${missing}.`;
  },
  call: callFor,
  configure,
  converse,
  isTranscript: (path) => /^\.local\/share\/opencode\/[^/]+\.db(-wal|-shm)?$/.test(path),
  exportTranscript: exportStore,
  read: readTrace,
};
