import type { Finding, Story, Verdict } from "../../core/results.ts";
import type { Score } from "../../score/scores.ts";

/** What the page reads when it opens. All its texts have passed through `visible`. */
export interface PageData {
  summary: string[];
  scores: Score[];
  columns: string[][];
  rows: { name: string; family: string; description: string; cells: (PageCell | null)[] }[];
  /** Set in a comparison. */
  changes?: { title: string; items: { text: string; cell: number | null }[] }[] | undefined;
}

export interface PageCell {
  /** Its `CellDetail` is in the element with the id `cell-<index>`, which is parsed only when it is opened. */
  index: number;
  verdict: Verdict;
  label: string[];
  surfaces: string[];
  /** How it differs from the column before, or from the run that it is compared with. */
  change?: string | undefined;
}

export interface CellDetail {
  title: string;
  verdict: Verdict;
  label: string[];
  reason: string;
  facts: [string, string][];
  findings: Finding[];
  stderr?: string | undefined;
  command: string;
  story?: Story | undefined;
}
