import { cellOptionsSchema, type StoredConfig } from "../core/config.ts";
import { type CellResult, type RunInfo, SCRIPTED } from "../core/results.ts";
import { argsOf } from "../options/args.ts";
import { configOf } from "../results/migrate.ts";
import { withoutUndefined } from "../support/defined.ts";

/**
 * The cell with all that runs it alone. It keeps the options that it ran with, since a resumed run may have others.
 * The run gives those that it lacks, and its `--fail-on`, which holds for all its cells whenever they ran.
 */
export function withCommand(cell: CellResult, run: RunInfo): CellResult {
  const [own, options] = [configOf(cell), cellOptionsSchema.parse(configOf(run))];
  return {
    ...cell,
    ...commandFields(
      {
        ...options,
        ...withoutUndefined(own),
        failOn: options.failOn,
        ...(cell.twin && { twins: undefined }),
      },
      cell.model,
    ),
  };
}

/** A cell's configuration, and the arguments for it. The scripted model has no gateway and costs nothing. */
export function commandFields(given: StoredConfig, model: string): Pick<CellResult, "config" | "reproduce"> {
  const config = withoutUndefined(
    model === SCRIPTED ? { ...given, upstream: undefined, maxCost: undefined } : given,
  );
  return { config, reproduce: argsOf(config) };
}
