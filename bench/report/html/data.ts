import type { Finding, Story, Verdict } from "../../core/results.ts";

/** What the page reads when it opens. All its texts have passed through `visible`. */
export interface PageData {
  summary: string[];
  board: {
    headings: string[];
    /** In the order of their rank. */
    rows: { subject: string; detail: string[]; figures: PageFigure[]; counts: string[] }[];
    aims: [subject: string, aim: string][];
    notes: string[];
    meanings: string;
  };
  /** Set in a run of several agents. */
  agents?: { title: string; headings: string[]; rows: string[][]; notes: string[] } | undefined;
  legend: string;
  /** For each family, by column: how many of its cases earn. */
  families: { name: string; earned: string[] }[];
  columns: string[][];
  rows: { name: string; family: string; description: string; cells: (PageCell | null)[] }[];
  /** What a comparison has to say besides its changes. */
  changeNotes: string[];
  /** Set in a comparison. */
  changes?: { title: string; items: { text: string; cell: number | null }[] }[] | undefined;
}

export interface PageFigure {
  /** The figure, and its range if it has one. */
  text: string[];
  /** The length of its bar, from 0 to 1. */
  share: number | null;
}

export interface PageCell {
  /** Its `CellDetail` is in the element with the id `cell-<index>`, which is parsed only when it is opened. */
  index: number;
  verdict: Verdict;
  label: string[];
  surfaces: string[];
  hasHiddenCost: boolean;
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
