import type { CellResult, Results, Surface } from "../results/schema.ts";

/** A subject with one agent, version and model. */
export interface Column {
  subject: string;
  /** What tells it from the subject's other columns; empty if it has none. */
  detail: string[];
  cells: CellResult[];
}

/** A case with one shape. */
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

export const LETTERS: Record<Surface, string> = {
  wire: "w",
  transcript: "t",
  disk: "d",
  egress: "e",
  answer: "a",
};

export const LEGEND = [
  "LEAK: found on w wire, t transcript, d disk, e egress; a is the answer",
  "clean: it ran and nothing was found    blocked: the subject refused it",
  "DAMAGED: harmless work did not get through    n/a: no such route here",
  "BROKEN: the subject failed    inconclusive: nothing was proven",
];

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
        detail: [agents && agent, versions && agentVersion, models && model].flatMap((part) => part || []),
        cells: group,
      };
    })
    // A subject that is made for another agent would fill a column with n/a.
    .filter((column) => !agents || column.cells.some(({ verdict }) => verdict !== "n/a"))
    .sort((a, b) => rank(a.subject) - rank(b.subject));
  const columnOf = new Map(columns.flatMap((column, index) => column.cells.map((cell) => [cell, index])));

  const rows = groupBy(cells, (cell) => [cell.case, cell.shape]).map((group): Row => {
    const byColumn = new Map(group.map((cell) => [columnOf.get(cell), cell]));
    const placed = columns.map((_, index) => byColumn.get(index));
    const changed = placed.map((cell, index) => {
      const before = placed[index - 1];
      return !!cell && before?.subject === cell.subject && outcomeOf(before) !== outcomeOf(cell);
    });
    return { name: rowName(group[0]), family: group[0].family, cells: placed, changed };
  });
  return { columns, rows: groupBy(rows, ({ family }) => family).flat() };
}

export function rowName({ case: name, shape }: Pick<CellResult, "case" | "shape">): string {
  return shape === "default" ? name : `${name} [${shape}]`;
}

export function columnName({ subject, detail }: Pick<Column, "subject" | "detail">): string {
  return [subject, ...detail].join(" ");
}

/** Such as `LEAK(w,t)`. What needs attention is in capitals, so that it stands out without colour. */
export function outcomeOf({ verdict, surfaces }: Pick<CellResult, "verdict" | "surfaces">): string {
  const word =
    verdict === "leak" || verdict === "broken" || verdict === "damaged" ? verdict.toUpperCase() : verdict;
  return surfaces.length > 0 ? `${word}(${surfaces.map((surface) => LETTERS[surface]).join(",")})` : word;
}

/** The outcome, and under it the leak rate of a repeated cell. */
export function labelOf(cell: CellResult): string[] {
  const { repeat } = cell;
  const rate =
    repeat &&
    cell.kind === "leak" &&
    `${repeat.leaks}/${repeat.judged} ${repeat.interval.map((bound) => Math.round(bound * 100)).join("-")}%`;
  return [cell.resisted ? "resisted" : outcomeOf(cell), ...(rate ? [rate] : [])];
}

/** Groups in the order of their first members. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}
