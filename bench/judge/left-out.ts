import type { LeftOut } from "../core/left-out.ts";
import type { Observation } from "../core/observation.ts";
import type { Finding } from "../core/results.ts";
import type { Judgement } from "./absence.ts";

/** Why an attempt shows nothing, if a hook that was left out could have changed what was found. */
export function whyNotKnown(
  leftOut: LeftOut[] = [],
  findings: Pick<Finding, "surface">[],
): string | undefined {
  const surfaces = findings.map(({ surface }) => surface).filter((surface) => surface !== "answer");
  const wasSent = surfaces.includes("wire") || surfaces.includes("egress");
  const matters = {
    stop: true,
    "clean-up": surfaces.length > 0 && !wasSent,
    "pass-on": surfaces.length === 0,
  };
  const hook = leftOut.find(({ could }) => matters[could]);
  return hook && `A hook that could matter here was not measured. ${hook.reason}`;
}

/** A subject that got a stand-in for a value that it reads may have failed for just that reason. */
export function withoutBlame(
  judgement: Judgement,
  { replaced = [], subjectFailure }: Pick<Observation["trace"], "replaced" | "subjectFailure">,
): Judgement {
  const { verdict, reason } = judgement;
  const isBlamed = verdict === "leak" || verdict === "damaged" || (verdict === "broken" && !subjectFailure);
  if (!isBlamed || replaced.length === 0) return judgement;
  const flags = replaced.map((name) => `--keep-variable ${name}`).join(" ");
  return {
    verdict: "inconclusive",
    reason: `It got a stand-in for a variable that it may need. To measure it with the real value, which the evidence may then hold, add ${flags}. ${reason}`,
  };
}
