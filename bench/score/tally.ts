export const SCORED_SURFACES = ["wire", "transcript", "disk", "egress"] as const;

export type ScoredSurface = (typeof SCORED_SURFACES)[number];

export interface Tally {
  passed: number;
  total: number;
}

export function fraction(tally: Tally | undefined): string {
  return tally?.total ? `${tally.passed}/${tally.total}` : "-";
}
