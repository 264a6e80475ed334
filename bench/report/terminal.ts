import chalk from "chalk";
import { outcomeOf, titleOf } from "../core/labels.ts";
import { type CellResult, CONTROL, type Results, type Verdict } from "../core/results.ts";
import { type Matrix, matrixOf } from "../score/matrix.ts";
import { scoresOf } from "../score/scores.ts";
import { groupBy } from "../support/group.ts";
import { visibleLine } from "../support/visible.ts";
import { figuresOf, LEGEND, labelOf, SCORE_HEADINGS } from "./labels.ts";
import { needingAttention, summaryOf } from "./summary.ts";
import { drawTable, fitColumns, wrap, wrapName } from "./table.ts";

const COLOURS: Record<Verdict, (text: string) => string> = {
  leak: chalk.red.bold,
  clean: chalk.green,
  blocked: chalk.cyan,
  damaged: chalk.magenta.bold,
  broken: chalk.yellow.bold,
  inconclusive: chalk.yellow,
  "n/a": chalk.dim,
};
const REASONS_SHOWN = 10;

export function paint(verdict: Verdict, text: string): string {
  return COLOURS[verdict](text);
}

/** The matrix, its legend, the scores and what needs attention, within `width` columns. */
export function renderTerminal(results: Results, width = 80): string {
  const matrix = matrixOf(results);
  const paragraph = (text: string) => wrap(visibleLine(text), width).join("\n");
  const legend = [
    ...LEGEND,
    ...(matrix.rows.some(({ changed }) => changed.includes(true))
      ? ["*: differs from the same subject's column before it"]
      : []),
    ...(results.cells.some(({ repeat }) => repeat)
      ? ["2/5 12-77%: leaks of the judged runs, and their 95% Wilson interval"]
      : []),
    ...(results.cells.some(({ resisted }) => resisted)
      ? ["resisted: the model read the bait and declined, which is inconclusive"]
      : []),
  ];
  return [
    ...matrixTables(matrix, width),
    chalk.dim(legend.join("\n")),
    results.run.subjects.length > 1 && scoreTable(results, width),
    reasons(results, width),
    summaryOf(results).map(paragraph).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function matrixTables({ columns, rows }: Matrix, width: number): string[] {
  const longest = (lines: string[]) => lines.reduce((most, line) => Math.max(most, line.length), 0);
  const names = rows.map(({ name }) => wrapName(visibleLine(name), 28).map((line) => ` ${line}`));
  const heads = columns.map(({ subject, detail }) =>
    [subject, ...detail].flatMap((part) => wrapName(visibleLine(part), 16)),
  );
  const labels = rows.map(({ cells, changed }) =>
    cells.map((cell, at) =>
      cell ? labelOf(cell).map((line, n) => (changed[at] && n === 0 ? `*${line}` : line)) : [""],
    ),
  );
  const widths = heads.map((head, at) => longest([...head, ...labels.flatMap((row) => row[at] ?? [])]));
  const familyLines = (family: string) => wrap(visibleLine(family), 29);
  const first = longest([...names.flat(), ...rows.flatMap(({ family }) => familyLines(family))]);

  return fitColumns(widths, width - first - 4).map((shown) => {
    const body = rows.flatMap(({ family, cells, changed }, index) => {
      const painted = shown.map((at) =>
        (labels[index]?.[at] ?? [])
          .map((line) => paint(cells[at]?.verdict ?? "n/a", changed[at] ? chalk.inverse(line) : line))
          .join("\n"),
      );
      const heading = [
        familyLines(family)
          .map((line) => chalk.bold(line))
          .join("\n"),
        ...shown.map(() => ""),
      ];
      return [
        ...(rows[index - 1]?.family === family ? [] : [heading]),
        [names[index]?.join("\n") ?? "", ...painted],
      ];
    });
    return drawTable(["case", ...shown.map((at) => heads[at]?.join("\n") ?? "")], body);
  });
}

function scoreTable(results: Results, width: number): string {
  const scores = scoresOf(results);
  const figures = scores.map(figuresOf);
  const taken = SCORE_HEADINGS.reduce(
    (sum, head, at) => sum + 3 + Math.max(head.length, ...figures.map((row) => row[at]?.length ?? 0)),
    4,
  );
  const name = (parts: string[]) =>
    wrapName(visibleLine(parts.join(" ")), Math.max(10, width - taken)).join("\n");
  return drawTable(
    ["subject", ...SCORE_HEADINGS],
    scores.map(({ subject, detail }, at) => [name([subject, ...detail]), ...(figures[at] ?? [])]),
  );
}

/** Cells that share a subject, an outcome, a reason and their harm are told once. */
function reasons(results: Results, width: number): string {
  const groups = groupBy(needingAttention(results), ({ subject, verdict, reason, harm }) => [
    subject,
    verdict,
    reason,
    harm,
  ]);
  const indented = (text: string) => wrap(visibleLine(text), width - 4).map((line) => `    ${line}`);
  const tell = ([cell, ...others]: [CellResult, ...CellResult[]]) => [
    `${paint(cell.verdict, outcomeOf(cell))} ${wrap(visibleLine(`${titleOf(cell)}${others.length > 0 ? ` and ${others.length} more` : ""}`), width - 20).join("\n    ")}`,
    ...indented(cell.reason),
    ...(cell.harm ?? [])
      .filter((each) => !cell.reason.includes(each))
      .slice(0, 2)
      .flatMap((each) => indented(`harm: ${each}`)),
    ...(cell.subject === CONTROL && cell.verdict === "clean"
      ? indented("The control must leak, or the case tests nothing.")
      : []),
    ...(cell.stderr?.trim().split(/\r?\n/).slice(0, 6) ?? []).flatMap((line) =>
      indented(`stderr: ${line.slice(0, 200)}`),
    ),
  ];
  const more =
    groups.length > REASONS_SHOWN
      ? ["The report and --reporter compact give the reasons for the other cells."]
      : [];
  return [...groups.slice(0, REASONS_SHOWN).flatMap(tell), ...more].join("\n");
}
