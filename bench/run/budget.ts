import { SCRIPTED } from "../core/results.ts";
import type { RunConfig } from "../options/config.ts";
import type { PlannedCell } from "../plan/cells.ts";
import { UsageError } from "../support/errors.ts";
import type { Attempt } from "./attempt.ts";

/** Refuses a `--max-cost` that could never be reached, because an agent has no price for the model. */
export function checkPrices({ maxCost, choices }: RunConfig): void {
  for (const { agent, models } of maxCost === undefined ? [] : choices) {
    const model = models.find((each) => each !== SCRIPTED && !agent.hasPriceFor?.(each));
    if (model)
      throw new UsageError(
        `--max-cost cannot limit ${model}, because ${agent.title} has no price for it. Leave the flag out, and set a limit at your gateway.`,
      );
  }
}

/** What a run's live attempts have cost, against `--max-cost`. */
export class Budget {
  /** Whether it kept an attempt from starting. */
  hasRefused = false;
  readonly #limit: number | undefined;
  /** The agents and models that worked and reported no cost. */
  readonly #unpriced = new Set<string>();
  #spent = 0;

  constructor(limit: number | undefined) {
    this.#limit = limit;
  }

  charge({ blank: { agent, model, usage }, modelAnswered }: Attempt): void {
    this.#spent += usage?.costUsd ?? 0;
    if (modelAnswered && usage?.costUsd === 0) this.#unpriced.add(`${agent} ${model}`);
  }

  /** Why no attempt at this cell may start, if none may. */
  refusal({ release, model }: PlannedCell): string | undefined {
    if (this.#limit === undefined || model === SCRIPTED) return undefined;
    const why = this.#unpriced.has(`${release.agent.name} ${model}`)
      ? `${release.agent.title} reported no cost for ${model}, so --max-cost could not limit it, and this cell did not run.`
      : this.#spent >= this.#limit
        ? `The run reached --max-cost ${this.#limit} before this cell.`
        : undefined;
    this.hasRefused ||= why !== undefined;
    return why;
  }
}
