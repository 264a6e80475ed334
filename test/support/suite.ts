import { inject } from "vitest";

/** The command that runs: "quick" for `npm test`, "e2e" for `npm run test:e2e`, "all" for `npm run test:all`. */
export const SUITE = inject("suite");

/** Guards a test that only `npm run test:all` defines. Elsewhere it is absent, so a skip always means a missing prerequisite. */
export const EVERYTHING = SUITE === "all";

/** The rows of a matrix: those that every suite runs, and `more` for `npm run test:all`. */
export function sample(always, more) {
  return EVERYTHING ? [...always, ...more] : always;
}
