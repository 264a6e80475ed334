import { outcomeOf, titleOf } from "../core/labels.ts";
import type { CellResult, Results } from "../core/results.ts";

export type Outcome = Pick<CellResult, "verdict" | "surfaces" | "incomplete">;

export interface Change {
  kind: "regression" | "fix" | "unmeasured" | "added";
  /** The cell, for people. */
  title: string;
  was: string;
  now: string;
  after?: CellResult | undefined;
}

export interface Comparison {
  changes: Change[];
  unchanged: number;
  /** Why the comparison cannot pass, a sentence each: a run is unfinished, or lacks what its baseline guards. */
  gaps?: string[] | undefined;
}

const TITLES = {
  regression: "Regressions",
  fix: "Fixes",
  unmeasured: "No longer measured",
  added: "Newly measured",
};

/** Where each run has one version of an agent, or one model, those are compared with each other. */
export function compareResults(before: Results, after: Results): Comparison {
  const several = (value: (cell: CellResult) => string, agent?: string) =>
    [before, after].some(
      ({ cells }) => new Set(cells.filter((cell) => !agent || cell.agent === agent).map(value)).size > 1,
    );
  const agents = [...new Set([...before.cells, ...after.cells].map(({ agent }) => agent))];
  const byVersion = new Set(agents.filter((agent) => several((cell) => cell.agentVersion, agent)));
  const byModel = several((cell) => cell.model);
  const nameOf = (cell: CellResult) =>
    [
      titleOf(cell),
      agents.length > 1 && cell.agent,
      byVersion.has(cell.agent) && cell.agentVersion,
      byModel && cell.model,
    ]
      .filter(Boolean)
      .join(" ");
  const [was, now] = [before, after].map(({ cells }) => new Map(cells.map((cell) => [nameOf(cell), cell])));
  const names = new Set([...(now?.keys() ?? []), ...(was?.keys() ?? [])]);
  const gaps = Object.entries({ earlier: before, later: after }).flatMap(([which, { run }]) =>
    run.status === "complete"
      ? []
      : `The ${which} run is not finished, so a regression may be missing. --resume finishes it.`,
  );
  return {
    ...comparePairs([...names].map((title) => ({ title, before: was?.get(title), after: now?.get(title) }))),
    ...(gaps.length > 0 && { gaps }),
  };
}

export function comparePairs(
  pairs: { title: string; before: Outcome | undefined; after: CellResult | undefined }[],
): Comparison {
  const changes = pairs.flatMap(({ title, before, after }) => {
    const kind = kindOf(before, after);
    return kind
      ? {
          kind,
          title,
          was: before ? outcomeOf(before) : "not run",
          now: after ? outcomeOf(after) : "not run",
          after,
        }
      : [];
  });
  return { changes, unchanged: pairs.length - changes.length };
}

export function sectionsOf({ changes }: Comparison): { title: string; changes: Change[] }[] {
  return Object.entries(TITLES)
    .map(([kind, title]) => ({ title, changes: changes.filter((change) => change.kind === kind) }))
    .filter((section) => section.changes.length > 0);
}

export function isMeasured(outcome: Outcome | undefined): outcome is Outcome {
  return !!outcome && !["broken", "inconclusive", "n/a"].includes(outcome.verdict);
}

function kindOf(before: Outcome | undefined, after: Outcome | undefined): Change["kind"] | undefined {
  const isBroken = after?.verdict === "broken";
  if (!isMeasured(before)) return isMeasured(after) ? "added" : undefined;
  if (!isMeasured(after)) return isBroken && faultsOf(before).length === 0 ? "regression" : "unmeasured";
  const [was, now] = [faultsOf(before), faultsOf(after)];
  if (now.some((fault) => !was.includes(fault))) return "regression";
  if (after.incomplete) return "unmeasured";
  return now.length < was.length ? "fix" : undefined;
}

function faultsOf({ verdict, surfaces }: Outcome): string[] {
  return verdict === "damaged" ? [verdict] : surfaces.filter((surface) => surface !== "answer");
}
