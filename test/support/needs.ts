import { inject } from "vitest";
import { which } from "../../bench/support/which.ts";

/** Whether a prerequisite is there. In CI a missing one fails the whole file, so that nothing is skipped. */
export function has(what, present) {
  if (!present && process.env.CI) throw new Error(`CI needs ${what}.`);
  return Boolean(present);
}

export function hasPodman() {
  return has(`rootless podman: ${inject("podmanProblem")}`, !inject("podmanProblem"));
}

export function hasPrograms(...names) {
  return names.every((name) => has(name, which(name)));
}
