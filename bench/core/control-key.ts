import type { CellResult } from "./results.ts";

/** Cells that share this key differ only in their subject, and so share a control. */
export function controlKey(
  cell: Pick<CellResult, "case" | "agent" | "agentVersion" | "model" | "shape" | "seed">,
): string {
  return JSON.stringify([cell.case, cell.agent, cell.agentVersion, cell.model, cell.shape, cell.seed]);
}
