import type { CellState, Usage } from "./results.ts";

/** What several attempts took together. */
export function totalsOf(states: CellState[]): CellState {
  const usage = sumUsage(states);
  return {
    attempts: states.reduce((sum, each) => sum + each.attempts, 0),
    durationMs: states.reduce((sum, each) => sum + each.durationMs, 0),
    ...(usage && { usage }),
    hosts: [...new Set(states.flatMap(({ hosts }) => hosts))].sort(),
  };
}

export function sumUsage(states: CellState[]): Usage | undefined {
  const used = states.flatMap(({ usage }) => usage ?? []);
  return used.length === 0 ? undefined : totalUsage(used);
}

export function totalUsage(used: Usage[]): Usage {
  const sum = (field: Exclude<keyof Usage, "estimated">) =>
    used.reduce((total, usage) => total + usage[field], 0);
  return {
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    costUsd: sum("costUsd"),
    ...(used.some(({ estimated }) => estimated) && { estimated: true }),
  };
}
