import { type CellResult, isUnjudged, isUnsettled, type Results, type Score } from "../core/results.ts";
import { plural } from "../support/text.ts";
import { columnName } from "./labels.ts";

/** Cells of one column that have no verdict, for one kind of cause. */
export interface Trouble {
  text: string;
  /** The first of them. */
  cell: CellResult;
}

const KINDS: [isOfKind: (cell: CellResult) => boolean, words: string][] = [
  [({ verdict }) => verdict === "broken", "Crashed or did not load in"],
  [(cell) => isUnsettled(cell) && cell.attempts > 0, "No verdict in"],
  [(cell) => isUnsettled(cell) && cell.attempts === 0, "Did not get to run in"],
];

/** What keeps a column's figures from saying how good its subject is. */
export function troublesOf(score: Score, { cells }: Results): { troubles: Trouble[]; isMeasured: boolean } {
  const column = cells.filter((cell) =>
    (["subject", "agent", "agentVersion", "model"] as const).every((field) => cell[field] === score[field]),
  );
  const applying = column.filter(({ verdict }) => verdict !== "n/a");
  if (applying.length === 0)
    return {
      troubles: column.slice(0, 1).map((cell) => ({ text: "No case applies.", cell })),
      isMeasured: false,
    };
  const troubles = KINDS.flatMap(([isOfKind, words]) => {
    const some = applying.filter(isOfKind);
    return some[0]
      ? { text: `${words} ${some.length} of ${plural(applying.length, "cell")}.`, cell: some[0] }
      : [];
  });
  return { troubles, isMeasured: !applying.every(isUnjudged) };
}

/** A sentence for each score that is low for want of verdicts. */
export function troubleNotes(scores: Score[], results: Results): string[] {
  return scores
    .filter(({ unjudged, withheld }) => unjudged > 0 && withheld !== "unfinished")
    .map((score) => {
      const texts = troublesOf(score, results).troubles.map(({ text }) => text);
      return `${columnName(score)}: ${texts.join(" ")} Such cells earn nothing.`;
    });
}
