import { sectionsOf } from "../../compare/compare.ts";
import { changeText, runText, scoreTable } from "../changes.ts";
import type { Compared, ReportSource } from "../source.ts";
import type { PageComparison } from "./data.ts";

export function comparisonData(after: ReportSource, { comparison, before }: Compared): PageComparison {
  const about = ({ folder, results }: ReportSource) => [...(folder ? [folder] : []), runText(results)];
  return {
    before: before ? about(before) : ["The baseline", after.results.run.baseline?.file ?? []].flat(),
    after: about(after),
    scores: scoreTable(comparison),
    notes: comparison.notes ?? [],
    sections: sectionsOf(comparison).map(({ kind, title, changes }) => ({
      kind,
      title,
      items: changes.map((change) => ({
        title: change.title,
        was: change.was,
        now: changeText(change),
        cell: change.after?.id ?? change.beforeId,
      })),
    })),
    unchanged: comparison.unchanged,
  };
}
