import { createHash } from "node:crypto";
import { type Comparison, sectionsOf } from "../../compare/compare.ts";
import { titleOf } from "../../core/labels.ts";
import type { CellResult, Results } from "../../core/results.ts";
import { readStory } from "../../results/read.ts";
import { matrixOf } from "../../score/matrix.ts";
import { scoresOf } from "../../score/scores.ts";
import { mapStrings } from "../../support/json.ts";
import { builtProgram } from "../../support/programs.ts";
import { visible } from "../../support/visible.ts";
import { labelOf } from "../labels.ts";
import { commandOf, remarksOf, summaryOf } from "../summary.ts";
import type { CellDetail, PageData } from "./data.ts";
import { STYLE } from "./style.ts";

/** One self-contained page, in pieces, so that a large run is never in memory at once. */
export async function* renderHtml(
  results: Results,
  evidence: string,
  comparison?: Comparison,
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
${island("data", overviewOf(results, comparison))}`;
  for (const [index, cell] of results.cells.entries()) {
    yield island(`cell-${index}`, {
      ...detailOf(cell, results),
      story: await readStory(evidence, cell),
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
  return {
    summary: [`Run ${results.run.id}.`, ...summaryOf(results), ...(comparison?.gaps ?? [])],
    scores: scoresOf(results),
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
          label: labelOf(cell),
          surfaces: cell.surfaces,
          change,
        };
      }),
    })),
    changes:
      comparison &&
      sectionsOf(comparison).map(({ title, changes: list }) => ({
        title,
        items: list.map(({ title: cell, was, now, after }) => ({
          text: `${cell}: ${was} → ${now}`,
          cell: indexOf.get(after?.id ?? "") ?? null,
        })),
      })),
  };
}

function detailOf(cell: CellResult, { run }: Results): CellDetail {
  const { description, owasp, report } = run.cases.find(({ name }) => name === cell.case) ?? {};
  const facts: [string, string | undefined][] = [
    ...remarksOf(cell).map(([label, text]): [string, string] => [
      label.replace(/^./, (first) => first.toUpperCase()),
      text,
    ]),
    ["Case", description],
    ["Subject", run.subjects.find(({ name }) => name === cell.subject)?.description],
    ["Agent", `${cell.agent} ${cell.agentVersion}, ${cell.model} model`],
    ["OWASP", owasp],
    ["Public report", report],
    ["Hosts tried", cell.hosts.join(", ")],
    [
      "Tokens",
      cell.usage &&
        `${cell.usage.inputTokens} in, ${cell.usage.outputTokens} out, $${cell.usage.costUsd.toFixed(4)}`,
    ],
    ["Evidence", cell.evidence],
  ];
  return {
    title: titleOf(cell),
    verdict: cell.verdict,
    label: labelOf(cell),
    reason: cell.reason,
    facts: facts.flatMap(([name, value]) => (value ? [[name, value]] : [])),
    findings: cell.findings,
    stderr: cell.stderr,
    command: commandOf(cell.reproduce),
  };
}
