import { join } from "node:path";
import type { CellResult } from "../core/results.ts";
import { evidenceOf } from "../results/evidence/plain.ts";
import { EVIDENCE_FOLDERS } from "../results/ownership.ts";
import { cellFile } from "../results/read.ts";
import { namesIn } from "../support/paths.ts";
import { removeTree } from "../support/remove.ts";

/** Removes the evidence in a report's folder that none of these cells rests on. */
export async function pruneEvidence(folder: string, cells: CellResult[]): Promise<void> {
  const needed = new Set(
    cells.flatMap((cell) => [
      cellFile(folder, cell.id),
      ...evidenceOf(cell).map((path) => join(folder, path)),
    ]),
  );
  for (const kind of EVIDENCE_FOLDERS) {
    for (const cell of pathsIn(join(folder, kind))) {
      const entries = pathsIn(cell);
      const unneeded = entries.filter((path) => !needed.has(path));
      await Promise.all((unneeded.length === entries.length ? [cell] : unneeded).map(removeTree));
    }
  }
}

function pathsIn(folder: string): string[] {
  return namesIn(folder).map((name) => join(folder, name));
}
