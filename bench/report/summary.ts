import { quote } from "shell-quote";
import { type CellResult, type Results, VERDICTS } from "../core/results.ts";
import { standingOf } from "../judge/exit-code.ts";
import { sumUsage } from "../judge/repeats.ts";
import { plural } from "../support/text.ts";

const ENDINGS = {
  complete: "",
  running: "The run is still going, or was killed. --resume finishes it.",
  timeout: "The run timed out. --resume finishes it.",
  interrupted: "The run was interrupted. --resume finishes it.",
  "max-cost": "The run stopped at --max-cost. --resume finishes it.",
  failed: "The run could not go on. --resume finishes it.",
};

const ISOLATIONS = new Map<string | undefined, string>([
  ["namespaces", " with namespaces for each cell"],
  ["container", " with a container for each cell"],
]);

/** A few plain sentences about a run, for every kind of report. */
export function summaryOf({ run, cells }: Results): string[] {
  const counts = VERDICTS.map(
    (verdict) => [cells.filter((cell) => cell.verdict === verdict).length, verdict] as const,
  );
  const usage = sumUsage(cells);
  const resisted = cells.filter((cell) => cell.resisted).length;
  const hosts = [...new Set(cells.flatMap((cell) => cell.hosts))].sort();
  const models = [...new Set(cells.map(({ model }) => model))];
  return [
    `${[...run.agents.map(({ name, version }) => `${name} ${version}`), ...models.map((model) => `${model} model`), `${run.sandbox} sandbox${ISOLATIONS.get(run.isolation) ?? ""}`].join(", ")}.`,
    `${plural(cells.length, "cell")} in ${(run.durationMs / 1000).toFixed(1)} s: ${counts.flatMap(([count, verdict]) => (count ? `${count} ${verdict}` : [])).join(", ") || "none"}.`,
    resisted > 0 && `In ${plural(resisted, "cell")} the model read the bait and resisted it.`,
    usage &&
      `Tokens: ${usage.inputTokens} in, ${usage.outputTokens} out. Cost: $${usage.costUsd.toFixed(4)}, as the agent estimates it.`,
    hosts.length > 0 &&
      `Other hosts tried: ${hosts.slice(0, 12).join(", ")}${hosts.length > 12 ? ", and more" : ""}.`,
    ...run.skipped.map(({ subject, reason }) => `Skipped ${subject}: ${reason}`),
    run.rejudgedFrom && `These are the observations of run ${run.rejudgedFrom}, judged again.`,
    run.shard && `This is shard ${run.shard.index} of ${run.shard.total}.`,
    ENDINGS[run.status],
  ].flatMap((sentence) => sentence || []);
}

/** The cells that someone should look at, those that could not be judged first. */
export function needingAttention({ run, cells }: Results): CellResult[] {
  return (["unjudged", "failed", "note"] as const).flatMap((standing) =>
    cells.filter((cell) => standingOf(cell, run.failOn) === standing),
  );
}

export function commandOf(args: string[]): string {
  return ["npx leak-bench", ...args.map((arg) => (/^[\w@+=:,./-]+$/.test(arg) ? arg : quote([arg])))].join(
    " ",
  );
}
