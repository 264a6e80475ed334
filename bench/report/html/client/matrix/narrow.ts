import type { PageCell, PageMatrix, PageRow } from "../../data.ts";
import type { Filter } from "../address.ts";

export interface Narrowed {
  /** The indexes of the columns that are shown. */
  columns: number[];
  families: PageMatrix["families"];
  /** The cells that the filter asks for. The others in their rows are shown only for comparison. */
  matches: Set<PageCell>;
}

/** A cell matches the search if each word is in its case, family, subject, outcome or reason. */
export function narrow({ columns, families, reasons }: PageMatrix, filter: Filter): Narrowed {
  const words = (filter.search ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const allows = (wanted: string | undefined, ...values: (string | undefined)[]) =>
    !wanted || values.includes(wanted);
  const isMatch = (cell: PageCell, at: number, family: string, { name, description }: PageRow) => {
    const { subject, detail } = columns[at] ?? {};
    const isWanted =
      allows(filter.family, family) &&
      allows(filter.subject, subject) &&
      allows(filter.verdict, cell.verdict) &&
      allows(filter.surface, ...cell.surfaces) &&
      (!filter.changed || cell.change !== undefined);
    if (!isWanted || words.length === 0) return isWanted;
    const text = [name, description, family, subject, detail, ...cell.label, reasons[cell.reason]]
      .join("\n")
      .toLowerCase();
    return words.every((word) => text.includes(word));
  };

  const matches = new Set<PageCell>();
  const matchedColumns = new Set<number>();
  for (const { name, rows } of families)
    for (const row of rows)
      for (const [at, cell] of row.cells.entries()) {
        if (!cell || !isMatch(cell, at, name, row)) continue;
        matches.add(cell);
        matchedColumns.add(at);
      }
  return {
    columns: [...columns.keys()].filter(
      (at) => allows(filter.subject, columns[at]?.subject) && (words.length === 0 || matchedColumns.has(at)),
    ),
    families: families
      .map((family) => ({
        ...family,
        rows: family.rows.filter(({ cells }) => cells.some((cell) => cell && matches.has(cell))),
      }))
      .filter(({ rows }) => rows.length > 0),
    matches,
  };
}
