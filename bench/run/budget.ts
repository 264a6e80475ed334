import { say } from "../core/catalogue.ts";
import { type Reason, SCRIPTED } from "../core/results.ts";
import type { PlannedCell } from "../plan/cells.ts";

type Pay = (costUsd: number) => void;

/** Set aside for a request that is under way. */
interface Reservation {
  expectedUsd: number;
  settled: Promise<void>;
}

/** What all of a run's live requests have cost, against `--max-cost`. */
export class Budget {
  /** Whether it kept an attempt from starting, or a request from being forwarded. */
  hasRefused = false;
  readonly #limit: number;
  readonly #reservations = new Set<Reservation>();
  #spent = 0;
  #dearest = 0;

  constructor(limit = Number.POSITIVE_INFINITY) {
    this.#limit = limit;
  }

  /** Why no attempt at this cell may start, if none may. */
  refusal({ model }: Pick<PlannedCell, "model">): Reason | undefined {
    return model === SCRIPTED ? undefined : this.#refusal("cost-before");
  }

  /**
   * Leave to forward one request, as a function that takes its cost, or else the reason why there is none. It waits
   * while the requests under way may use up the rest, so that parallel ones cannot each pass the limit. If the request
   * is `abandoned` meanwhile, it gives `undefined`.
   */
  async admit(expectedUsd: number, abandoned: Promise<void>): Promise<Pay | Reason | undefined> {
    while (this.#spent < this.#limit && this.#spent + this.#reserved() >= this.#limit) {
      const settled = [...this.#reservations].map((each) => each.settled);
      if (await Promise.race([abandoned.then(() => true), ...settled])) return undefined;
    }
    const refusal = this.#refusal("cost-during");
    if (refusal) return refusal;
    let release = () => {};
    const settled = new Promise<void>((resolve) => {
      release = resolve;
    });
    const reservation = { expectedUsd, settled };
    this.#reservations.add(reservation);
    return (costUsd) => {
      this.#spent += costUsd;
      this.#dearest = Math.max(this.#dearest, costUsd);
      this.#reservations.delete(reservation);
      release();
    };
  }

  #reserved(): number {
    return [...this.#reservations].reduce((sum, each) => sum + Math.max(each.expectedUsd, this.#dearest), 0);
  }

  #refusal(code: "cost-before" | "cost-during"): Reason | undefined {
    if (this.#spent < this.#limit) return undefined;
    this.hasRefused = true;
    return say(code, { limit: this.#limit });
  }
}
