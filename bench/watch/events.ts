import type { Comparison } from "../compare/compare.ts";
import type { Results } from "../core/results.ts";
import type { RunEvent } from "../options/options.ts";
import type { OutcomeChange } from "./outcomes.ts";

/** The events of a run come only for the cells that a round runs, and not for those that it keeps. */
export type WatchEvent =
  | RunEvent
  | { type: "round"; number: number; running: number; failedBefore: number; kept: number }
  | { type: "cancelled" }
  | {
      type: "report";
      results: Results;
      folder: string;
      /** With the baseline, if there is one. */
      comparison: Comparison | undefined;
      /** Since the last round that got to its end, if there was one. */
      changes: OutcomeChange[] | undefined;
    }
  | { type: "unreadable"; message: string }
  | { type: "waiting" };
