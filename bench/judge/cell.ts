import type { Observation } from "../core/observation.ts";
import { type CellResult, SURFACES, type VerdictSource } from "../core/results.ts";
import { againstClaim } from "./claim.ts";
import { judge } from "./judge.ts";
import { combineRepeats } from "./repeats.ts";

/** One attempt with its verdict. */
export interface JudgedAttempt {
  result: CellResult;
  source: VerdictSource;
  /** Whether a hook of the subject answered the canary. */
  reacted: boolean;
}

/** `blank` is the cell with no verdict in it, and `evidence` the attempt's folder. */
export function judgeAttempt(blank: CellResult, seen: Observation, evidence: string): JudgedAttempt {
  const { findings } = seen;
  const surfaces = SURFACES.filter((surface) => findings.some((each) => each.surface === surface));
  return {
    result: { ...blank, ...judge(seen), surfaces, findings, evidence },
    source: { evidence },
    reacted: seen.trace.reacted ?? false,
  };
}

/** An attempt that left nothing to judge. */
export function failedAttempt(blank: CellResult, failure: string, evidence = ""): JudgedAttempt {
  return {
    result: { ...blank, verdict: "inconclusive", reason: failure, evidence },
    source: { evidence, failure },
    reacted: false,
  };
}

/** A cell's result from the last attempt of each repeat. Only `againstControl` is still to come. */
export function judgeCell(
  [first, ...others]: [JudgedAttempt, ...JudgedAttempt[]],
  claim: JudgedAttempt | undefined,
): CellResult {
  const combined = combineRepeats([first.result, ...others.map(({ result }) => result)]);
  return {
    ...(claim ? againstClaim(combined, claim.result, claim.reacted) : combined),
    judgedFrom: {
      runs: [first, ...others].map(({ source }) => source),
      ...(claim && { claim: { ...claim.source, case: claim.result.case } }),
    },
  };
}
