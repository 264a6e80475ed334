import { type Comparison, sectionsOf } from "../compare/compare.ts";
import { outcomeOf, titleOf } from "../core/labels.ts";
import type { Results } from "../core/results.ts";
import { matrixOf } from "../score/matrix.ts";
import { scoresOf } from "../score/scores.ts";
import { fraction } from "../score/tally.ts";
import { visibleLine } from "../support/visible.ts";
import { columnName, figuresOf, LEGEND, labelOf, SCORE_HEADINGS } from "./labels.ts";
import { needingAttention, summaryOf } from "./summary.ts";

/** GitHub drops a job summary that is over 1 MiB. */
const MOST_REASONS = 200;
const MOST_CELLS = 10_000;

export function renderMarkdown(results: Results, comparison?: Comparison): string {
  const attention = needingAttention(results);
  const reasons = attention
    .slice(0, MOST_REASONS)
    .map((cell) => [titleOf(cell), outcomeOf(cell), cell.reason]);
  const blocks = [
    "## leak-bench",
    summaryOf(results)
      .map((sentence) => `- ${text(sentence)}`)
      .join("\n"),
    ...(comparison ? comparisonBlocks(comparison) : []),
    scoreboard(results),
    results.cells.length <= MOST_CELLS &&
      details(
        "Matrix",
        `${matrixTable(results)}\n\n${LEGEND.map((line) => `- ${line.replace(/ {2,}/g, "; ")}`).join("\n")}`,
      ),
    attention.length > 0 &&
      details(
        `Needs attention: ${reasons.length} of ${attention.length}`,
        table(["Cell", "Verdict", "Reason"], reasons),
      ),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

export function scoreboard(results: Results): string {
  const rows = scoresOf(results).map((score) => [
    columnName(score),
    ...figuresOf(score),
    String(score.unjudged),
  ]);
  return table(["Subject", ...SCORE_HEADINGS, "unjudged"], rows);
}

export function familyBoard(results: Results): string {
  const scores = scoresOf(results);
  const families = [...new Set(scores.flatMap((score) => Object.keys(score.families)))];
  return table(
    ["Subject", ...families],
    scores.map((score) => [columnName(score), ...families.map((name) => fraction(score.families[name]))]),
  );
}

export function matrixTable(results: Results): string {
  const { columns, rows } = matrixOf(results);
  const body = rows.map(({ name, cells, changed }) => [
    name,
    ...cells.map((cell, at) => (cell ? `${changed[at] ? "≠ " : ""}${labelOf(cell).join(" ")}` : "")),
  ]);
  return table(["Case", ...columns.map(columnName)], body);
}

export function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  return [line(head.map(text)), line(head.map(() => "---")), ...rows.map((row) => line(row.map(text)))].join(
    "\n",
  );
}

/** Text that Markdown shows as it is: no markup, link, mention, formula or table border. */
function text(value: string): string {
  return visibleLine(value).replace(
    /[\\`*[\]<>|~&$@#!]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./gu,
    "\\$&",
  );
}

function comparisonBlocks(comparison: Comparison): string[] {
  const blocks = sectionsOf(comparison).flatMap(({ title, changes }) => [
    `### ${title}: ${changes.length}`,
    table(
      ["Cell", "Before", "After"],
      changes.slice(0, MOST_REASONS).map(({ title: cell, was, now }) => [cell, was, now]),
    ),
  ]);
  const gaps = (comparison.gaps ?? []).map((gap) => `**${text(gap.trim())}**`);
  return gaps.length + blocks.length > 0 ? [...gaps, ...blocks] : ["Nothing changed."];
}

function details(summary: string, body: string): string {
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}
