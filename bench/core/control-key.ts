import { type CellResult, CONTROL } from "./results.ts";

/** Cells that share this key differ only in their subject, and so share a control. */
export function controlKey(
  cell: Pick<CellResult, "case" | "agent" | "agentVersion" | "model" | "shape" | "seed">,
): string {
  return JSON.stringify([cell.case, cell.agent, cell.agentVersion, cell.model, cell.shape, cell.seed]);
}

export type ControlOf = (cell: CellResult) => CellResult | undefined;

export function controlsIn(cells: CellResult[]): ControlOf {
  const controls = new Map(
    cells.filter(({ subject }) => subject === CONTROL).map((cell) => [controlKey(cell), cell]),
  );
  return (cell) => controls.get(controlKey(cell));
}
