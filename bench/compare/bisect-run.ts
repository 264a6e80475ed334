import { join } from "node:path";
import semver from "semver";
import { DEFAULT_AGENT } from "../agents/index.ts";
import { resolveVersions } from "../download/versions.ts";
import type { RunOptions } from "../plan/options.ts";
import { makePlan } from "../plan/plan.ts";
import { selectAgents } from "../plan/releases.ts";
import type { CellResult } from "../results/schema.ts";
import { newRunId } from "../results/store.ts";
import { Ending } from "../run/ending.ts";
import { run } from "../run/run.ts";
import { UsageError } from "../support/errors.ts";
import { type Bisection, bisectVersions } from "./bisect.ts";

export interface BisectOptions extends RunOptions {
  from: string;
  to: string;
  /** Whether a change of surfaces counts as a difference too. */
  surfaces?: boolean | undefined;
  /** Called with the cell's result on each version that is tried. */
  onVersion?: ((cell: CellResult) => void) | undefined;
}

/** Runs one cell on published versions until its change is found. `undefined` means that both ends agree. */
export async function bisect(
  options: BisectOptions,
): Promise<Bisection | undefined | "timeout" | "interrupted"> {
  using ending = new Ending(options.timeout, options.signal);
  const { signal } = ending;
  const [agent, another] = selectAgents(options);
  if (!agent || another) throw new UsageError("bisect follows one agent. Give --agent one name.");
  const at = (version: string): RunOptions => ({
    ...options,
    [agent.name === DEFAULT_AGENT ? "claudeVersions" : "opencodeVersions"]: [version],
    timeout: undefined,
    signal,
  });
  const folder = options.out ?? join("reports", `bisect-${newRunId()}`);

  try {
    const name = agent.release.package(process.platform, process.arch);
    const ends = await Promise.all(
      [options.from, options.to].map((end) => resolveVersions(name, [end], signal)),
    );
    const [from = "", to = ""] = [ends[0]?.[0], ends[1]?.at(-1)];
    if (!semver.lt(from, to))
      throw new UsageError(`--from ${from} is not older than --to ${to}. Swap or change them.`);
    const { cells, subjects, skipped } = await makePlan(at(from), signal);
    if (skipped[0]) throw new UsageError(`${skipped[0].subject} cannot be used: ${skipped[0].reason}`);
    if (subjects.length > 2 || cells.length !== subjects.length) {
      throw new UsageError(
        "bisect follows one cell. Give it one --case, and at most one --subject, --model and --shape.",
      );
    }
    const versions = [...new Set([from, ...(await resolveVersions(name, [`${from}..${to}`], signal)), to])];

    // A subject that is broken at one end is broken for a reason that is worth finding.
    let brokenCounts = false;
    return await bisectVersions(versions, async (version) => {
      const isEnd = version === from || version === to;
      const outcome = await run({ ...at(version), out: join(folder, version) }).catch((error: unknown) => {
        if (isEnd || !(error instanceof UsageError)) throw error;
        options.onEvent?.({ type: "notice", message: `Stepping round ${version}: ${error.message}` });
      });
      signal.throwIfAborted();
      const cell = outcome?.results.cells.find(({ subject }) => subject === subjects.at(-1)?.name);
      if (cell) options.onVersion?.(cell);
      brokenCounts ||= isEnd && cell?.verdict === "broken";
      if (!cell || cell.verdict === "inconclusive" || (cell.verdict === "broken" && !brokenCounts))
        return undefined;
      return [cell.verdict, ...(options.surfaces ? cell.surfaces : [])].join();
    });
  } catch (error) {
    if (ending.cause === "timeout" || ending.cause === "interrupted") return ending.cause;
    throw error;
  }
}
