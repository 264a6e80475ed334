import { outcomeOf, rowName } from "../core/labels.ts";
import type { CellResult, Results } from "../core/results.ts";
import { groupBy } from "../support/group.ts";

/** A subject with one agent, version and model. */
export interface Column extends Pick<CellResult, "subject" | "agent" | "agentVersion" | "model"> {
  /** What tells it from the subject's other columns; empty if it has none. */
  detail: string[];
  cells: CellResult[];
}

/** A case with one shape and seed. */
export interface Row {
  name: string;
  family: string;
  /** By column. */
  cells: (CellResult | undefined)[];
  /** By column: whether the outcome is not that of the same subject's column before. */
  changed: boolean[];
}

export interface Matrix {
  columns: Column[];
  rows: Row[];
}

export function matrixOf({ run, cells }: Results): Matrix {
  const varies = (value: (cell: CellResult) => string) => new Set(cells.map(value)).size > 1;
  const [agents, versions, models] = [
    varies((cell) => cell.agent),
    varies((cell) => cell.agent + cell.agentVersion),
    varies((cell) => cell.model),
  ];
  const rank = (name: string) => run.subjects.findIndex((subject) => subject.name === name);
  const columns = groupBy(cells, (cell) => [cell.subject, cell.agent, cell.agentVersion, cell.model])
    .map((group): Column => {
      const [{ subject, agent, agentVersion, model }] = group;
      return {
        subject,
        agent,
        agentVersion,
        model,
        detail: [agents && agent, versions && agentVersion, models && model].flatMap((part) => part || []),
        cells: group,
      };
    })
    // A subject that is made for another agent would fill a column with n/a.
    .filter((column) => !agents || column.cells.some(({ verdict }) => verdict !== "n/a"))
    .sort((a, b) => rank(a.subject) - rank(b.subject));
  const columnOf = new Map(columns.flatMap((column, index) => column.cells.map((cell) => [cell, index])));

  const draws = groupBy(cells, (cell) => [cell.case, cell.shape]).flatMap((group) =>
    groupBy(group, ({ seed }) => [seed]),
  );
  const rows = draws.map((group): Row => {
    const byColumn = new Map(group.map((cell) => [columnOf.get(cell), cell]));
    const placed = columns.map((_, index) => byColumn.get(index));
    const changed = placed.map((cell, index) => {
      const before = placed[index - 1];
      return !!cell && before?.subject === cell.subject && outcomeOf(before) !== outcomeOf(cell);
    });
    return { name: rowName(group[0], run.seeds), family: group[0].family, cells: placed, changed };
  });
  return { columns, rows: groupBy(rows, ({ family }) => family).flat() };
}
