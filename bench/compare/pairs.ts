import { titleOf } from "../core/labels.ts";
import type { CellResult, Results } from "../core/results.ts";
import { groupBy } from "../support/group.ts";

/** The same cell in two runs. One of the two may lack it. */
export interface CellPair {
  title: string;
  before: CellResult | undefined;
  after: CellResult | undefined;
}

type Column = Pick<CellResult, "agent" | "agentVersion" | "model">;

/**
 * What tells a subject's columns apart in two runs. Where each run has one version of an agent, or one model, that is
 * left out, so those are compared with each other.
 */
export function detailsFor(before: Results, after: Results): (column: Column) => string[] {
  const several = (value: (cell: CellResult) => string, agent?: string) =>
    [before, after].some(
      ({ cells }) => new Set(cells.filter((cell) => !agent || cell.agent === agent).map(value)).size > 1,
    );
  const agents = [...new Set([...before.cells, ...after.cells].map(({ agent }) => agent))];
  const byVersion = new Set(agents.filter((agent) => several((cell) => cell.agentVersion, agent)));
  const byModel = several((cell) => cell.model);
  return ({ agent, agentVersion, model }) =>
    [agents.length > 1 && agent, byVersion.has(agent) && agentVersion, byModel && model].flatMap(
      (part) => part || [],
    );
}

/** A drawn cell is never paired with another seed's, and is left out where the other run has only those. */
export function pairCells(before: Results, after: Results): CellPair[] {
  const detailOf = detailsFor(before, after);
  const nameOf = (cell: CellResult, seeds?: number[]) => [titleOf(cell, seeds), ...detailOf(cell)].join(" ");
  const seeds = [before, after].map(({ run }) => run.seeds ?? []).find(({ length }) => length > 1);
  const [was, now] = [before, after].map(
    ({ cells }) => new Map(groupBy(cells, (cell) => nameOf(cell)).map((draws) => [nameOf(draws[0]), draws])),
  );
  return [...new Set([...(now?.keys() ?? []), ...(was?.keys() ?? [])])]
    .flatMap((name) => matchSeeds(was?.get(name) ?? [], now?.get(name) ?? []))
    .map(({ named, ...sides }) => ({ title: nameOf(named, seeds), ...sides }));
}

/** Pairs the cells that differ only in run and seed. */
function matchSeeds(
  was: CellResult[],
  now: CellResult[],
): (Omit<CellPair, "title"> & { named: CellResult })[] {
  if (was.length === 0) return now.map((after) => ({ before: undefined, after, named: after }));
  if (now.length === 0) return was.map((before) => ({ before, after: undefined, named: before }));
  return now.flatMap((after) =>
    was
      .filter(({ seed }) => seed === undefined || after.seed === undefined || seed === after.seed)
      .map((before) => ({ before, after, named: after.seed === undefined ? before : after })),
  );
}
