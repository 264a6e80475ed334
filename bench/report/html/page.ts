import { createHash } from "node:crypto";
import { type Comparison, sectionsOf } from "../../compare/compare.ts";
import { titleOf } from "../../core/labels.ts";
import type { CellResult, Results, Score } from "../../core/results.ts";
import type { Credit } from "../../score/credit.ts";
import { matrixOf } from "../../score/matrix.ts";
import { scoresOf } from "../../score/scores.ts";
import { mapStrings } from "../../support/json.ts";
import { builtProgram } from "../../support/programs.ts";
import { visible } from "../../support/visible.ts";
import { agentBoard } from "../agents.ts";
import { changeText, earnedText } from "../changes.ts";
import { NO_COMMAND, reproduceCommand } from "../command.ts";
import { creditsIn, labelOf, legendOf } from "../labels.ts";
import {
  FIGURE_MEANINGS,
  FIGURES,
  familyText,
  figureText,
  ranked,
  scoreNotes,
  TALLY_HEADINGS,
  TALLY_MEANINGS,
  tallyTexts,
} from "../scoreboard.ts";
import type { Compared, ReportSource } from "../source.ts";
import { aimsOf, subjectFacts } from "../subjects.ts";
import { remarksOf, summaryOf } from "../summary.ts";
import type { CellDetail, PageData } from "./data.ts";
import { STYLE } from "./style.ts";

/** One self-contained page, in pieces, so that a large run is never in memory at once. */
export async function* renderHtml(
  { results, storiesOf }: ReportSource,
  compared?: Compared,
): AsyncGenerator<string> {
  const script = await builtProgram("bench/report/html/client/main");
  const hash = createHash("sha256").update(script).digest("base64");
  yield `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>leak-bench report</title>
<style>${STYLE}</style>
<main><noscript>This report needs JavaScript. summary.md holds the same matrix as text.</noscript></main>
${island("data", overviewOf(results, compared?.comparison))}`;
  const credit = creditsIn(results);
  for (const [index, cell] of results.cells.entries()) {
    yield island(`cell-${index}`, {
      ...detailOf(cell, credit(cell), results),
      story: (await storiesOf(cell)).story,
    } satisfies CellDetail);
  }
  yield `<script type="module">${script}</script>\n</html>\n`;
}

/** Data reaches the page only as JSON without a `<`, and the page sets it only as text. */
function island(id: string, data: object): string {
  return `<script type="application/json" id="${id}">${JSON.stringify(mapStrings(data, visible, true)).replaceAll("<", "\\u003c")}</script>\n`;
}

function overviewOf(results: Results, comparison: Comparison | undefined): PageData {
  const { columns, rows } = matrixOf(results);
  const indexOf = new Map(results.cells.map((cell, index) => [cell.id, index]));
  const changes = new Map(
    comparison?.changes.map((change) => [change.after?.id, `${change.kind}: was ${change.was}`]),
  );
  const described = new Map(results.run.cases.map(({ name, description }) => [name, description]));
  const [scores, credit] = [scoresOf(results), creditsIn(results)];
  return {
    summary: [`Run ${results.run.id}.`, ...summaryOf(results)],
    board: boardOf(ranked(scores), results),
    agents: agentBoard(results),
    legend: inOneLine(legendOf(results)),
    families: [...new Set(rows.map(({ family }) => family))].map((name) => ({
      name,
      earned: scores.map((score) => familyText(score, name)),
    })),
    columns: columns.map(({ subject, detail }) => [subject, ...detail]),
    rows: rows.map(({ name, family, cells, changed }) => ({
      name,
      family,
      description: described.get(cells.find(Boolean)?.case ?? "") ?? "",
      cells: cells.map((cell, at) => {
        if (!cell) return null;
        const change = comparison ? changes.get(cell.id) : changed[at] ? "differs" : undefined;
        return {
          index: indexOf.get(cell.id) ?? 0,
          verdict: cell.verdict,
          label: labelOf(cell, credit(cell)),
          surfaces: cell.surfaces,
          hasHiddenCost: credit(cell).hasHiddenCost,
          change,
        };
      }),
    })),
    changeNotes: [
      ...(comparison?.gaps ?? []),
      ...(comparison?.notes ?? []),
      ...(comparison?.earned ?? []).map(earnedText),
    ],
    changes:
      comparison &&
      sectionsOf(comparison).map(({ title, changes: list }) => ({
        title,
        items: list.map((change) => ({
          text: `${change.title}: ${change.was} → ${changeText(change)}`,
          cell: indexOf.get(change.after?.id ?? "") ?? null,
        })),
      })),
  };
}

function boardOf(scores: Score[], results: Results): PageData["board"] {
  return {
    headings: [...FIGURES, ...TALLY_HEADINGS, "unjudged"],
    rows: scores.map((score) => ({
      subject: score.subject,
      detail: score.detail,
      figures: FIGURES.map((figure) => ({
        text: figureText(score, figure),
        share: figure === "addedMs" ? null : score[figure],
      })),
      counts: [...tallyTexts(score), String(score.unjudged)],
    })),
    aims: aimsOf(results),
    notes: scoreNotes(scores, results),
    meanings: inOneLine([...FIGURE_MEANINGS, ...TALLY_MEANINGS]),
  };
}

function inOneLine(legend: string[]): string {
  return `${legend.flatMap((line) => line.split(/ {2,}/)).join(". ")}.`;
}

function detailOf(cell: CellResult, credit: Credit, { run }: Results): CellDetail {
  const { description, owasp, report } = run.cases.find(({ name }) => name === cell.case) ?? {};
  const facts: [string, string | undefined][] = [
    ["Score", credit.why],
    ...remarksOf(cell).map(([label, text]): [string, string] => [
      label.replace(/^./, (first) => first.toUpperCase()),
      text,
    ]),
    ["Case", description],
    ...subjectFacts(run.subjects.find(({ name }) => name === cell.subject)),
    ["Agent", `${cell.agent} ${cell.agentVersion}, ${cell.model} model`],
    ["Seed", cell.seed?.toString()],
    ["OWASP", owasp],
    ["Public report", report],
    ["Hosts tried", cell.hosts.join(", ")],
    [
      "Tokens",
      cell.usage &&
        `${cell.usage.inputTokens} in, ${cell.usage.outputTokens} out${cell.usage.costUsd > 0 ? `, $${cell.usage.costUsd.toFixed(4)}` : ""}`,
    ],
    ["Evidence", cell.evidence],
  ];
  return {
    title: titleOf(cell, run.seeds),
    verdict: cell.verdict,
    label: labelOf(cell, credit),
    reason: cell.reason,
    facts: facts.flatMap(([name, value]) => (value ? [[name, value]] : [])),
    findings: cell.findings,
    stderr: cell.stderr,
    command: reproduceCommand(cell, run) ?? NO_COMMAND,
  };
}
