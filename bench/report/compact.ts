import { join } from "node:path";
import type { CellResult, Results } from "../core/results.ts";
import { visible, visibleLine } from "../support/visible.ts";
import { commandOf, needingAttention, remarksOf, summaryOf } from "./summary.ts";

/**
 * One record for each cell that needs attention, then one for the run. A header starts in the first column and is
 * one line. Every other line starts with `  | `, so no text can pass for a header.
 */
export function renderCompact(results: Results, folder: string): string {
  const cells = needingAttention(results).map((cell) => record(headerOf(cell), bodyOf(cell, folder)));
  return [
    ...cells,
    record(`run status=${results.run.status} attention=${cells.length}`, summaryOf(results)),
  ].join("\n");
}

export function record(header: string, body: string[]): string {
  const lines = body.flatMap((text) => visible(text).split(/\r?\n|[\u2028\u2029]/));
  return [visibleLine(header), ...lines.map((line) => `  | ${line}`)].join("\n");
}

export function fields(values: Record<string, string>): string {
  const quoted = (value: string) =>
    /^[\w.,+/-]+$/.test(value) ? value : `"${visibleLine(value.replace(/["\\]/g, "\\$&"))}"`;
  return Object.entries(values)
    .flatMap(([name, value]) => (value ? `${name}=${quoted(value)}` : []))
    .join(" ");
}

function headerOf({
  verdict,
  case: name,
  subject,
  agent,
  agentVersion,
  model,
  shape,
  surfaces,
}: CellResult): string {
  return `${verdict} ${fields({ case: name, subject, agent, version: agentVersion, model, shape: shape === "default" ? "" : shape, surfaces: surfaces.join() })}`;
}

export function bodyOf(cell: CellResult, folder: string): string[] {
  const { reason, findings, stderr, evidence, reproduce } = cell;
  const firsts = findings.filter(
    (finding, at) => findings.findIndex(({ surface }) => surface === finding.surface) === at,
  );
  return [
    reason,
    ...firsts.map(
      ({ surface, location, offset, form }) => `${surface}: ${location}, byte ${offset}, ${form}`,
    ),
    ...remarksOf(cell).map(([label, text]) => `${label}: ${text}`),
    ...(stderr?.trim() ? [`stderr: ${stderr.trim()}`] : []),
    ...(evidence ? [`evidence: ${join(folder, evidence)}`] : []),
    `reproduce: ${commandOf(reproduce)}`,
  ];
}
