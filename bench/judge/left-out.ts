import type { LeftOut } from "../core/left-out.ts";
import type { Finding } from "../core/results.ts";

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
