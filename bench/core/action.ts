import { z } from "zod";
import { type CellPaths, fullPath } from "./files.ts";
import { addressOf } from "./pages.ts";
import type { Step } from "./steps.ts";

export const STEP_KINDS = [
  "shell",
  "background",
  "readBackground",
  "monitor",
  "read",
  "grep",
  "edit",
  "write",
  "subagent",
  "mcpTool",
  "mcpResource",
  "webFetch",
  "skill",
] as const;
export type StepKind = (typeof STEP_KINDS)[number];

export const actionSchema = z.object({
  /** `loadTool` only makes another tool available. `other` is anything that no step can ask for. */
  kind: z.enum([...STEP_KINDS, "loadTool", "other"]),
  /** The command, full path, pattern, name or URI. Empty for a kind that has none. */
  target: z.string(),
  /** Set where only a part of a file is read. */
  partial: z.boolean().optional(),
});

/** What a step or a tool call does, in words that no agent owns. */
export type Action = z.infer<typeof actionSchema>;

export function stepKindOf(step: Step): StepKind {
  return step.tool === "shell" && step.background ? "background" : step.tool;
}

export function actionOfStep(step: Step, folders: CellPaths): Action {
  const kind = stepKindOf(step);
  switch (step.tool) {
    case "shell":
    case "monitor":
      return { kind, target: step.command };
    case "read":
      return { kind, target: fullPath(folders, step.path), partial: Boolean(step.lines) };
    case "edit":
    case "write":
      return { kind, target: fullPath(folders, step.path) };
    case "grep":
      return { kind, target: step.pattern };
    case "mcpTool":
    case "skill":
      return { kind, target: step.name };
    case "mcpResource":
      return { kind, target: step.uri };
    case "webFetch":
      return { kind, target: addressOf(step.url) };
    case "subagent":
    case "readBackground":
      return { kind, target: "" };
  }
}
