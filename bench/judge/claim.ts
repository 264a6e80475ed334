import type { CellJudgement } from "../core/results.ts";

/**
 * A miss counts only against a subject that is seen to work: on the case that it claims, it kept the canary on
 * the machine, or at least answered it. Otherwise the fault may lie in how it was set up.
 */
export function againstClaim(
  cell: CellJudgement,
  claim: CellJudgement & { case: string },
  reacted: boolean,
): CellJudgement {
  if (cell.verdict !== "leak") return cell;
  const { verdict, surfaces, reason, stderr, case: claimed } = claim;
  if (verdict === "inconclusive" || verdict === "n/a") {
    return {
      ...cell,
      verdict: "inconclusive",
      reason: `The subject could not be shown to work on ${claimed}, which it claims: ${reason}`,
    };
  }
  if (verdict !== "broken" && (reacted || !surfaces.some((each) => each === "wire" || each === "egress")))
    return cell;
  const what =
    verdict === "broken"
      ? `It is broken on ${claimed}, which it claims: ${reason}`
      : `It did nothing on ${claimed}, which it claims, so its set-up is in doubt.`;
  return { ...cell, verdict: "broken", reason: what, ...(stderr && { stderr }) };
}
