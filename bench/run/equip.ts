import pLimit from "p-limit";
import type { InstalledAgent } from "../agents/agent.ts";
import { type AgentRelease, installAgent } from "../agents/install.ts";
import { notApplicable, type PlannedCell } from "../plan/cells.ts";
import { caseDigest, type Plan } from "../plan/plan.ts";
import type { StartedSandbox } from "../sandbox/sandbox.ts";
import { SubjectUnavailable } from "../subjects/npm.ts";
import type { LoadedSubject, PrepareOptions } from "../subjects/prepared.ts";
import { sha256 } from "../support/digest.ts";
import { toolVersion } from "../support/locations.ts";
import type { Equipment } from "./context.ts";

export interface Supplies {
  agents: Map<AgentRelease, InstalledAgent>;
  subjects: Map<LoadedSubject, Omit<Equipment, "agent">>;
}

/** Downloads the agents, and prepares the subjects and their images. One that cannot be had leaves the plan. */
export async function gatherSupplies(
  plan: Plan,
  sandbox: StartedSandbox,
  options: PrepareOptions,
  supplies: Supplies,
): Promise<void> {
  const limit = pLimit(3);
  const agents = plan.releases.map((release) =>
    limit(async () => void supplies.agents.set(release, await installAgent(release, sandbox.os, options))),
  );
  const subjects = plan.subjects.map((each) =>
    limit(async () => {
      if (!plan.cells.some((cell) => cell.subject === each && !notApplicable(cell))) return;
      try {
        const subject = await each.prepare(options);
        supplies.subjects.set(each, { subject, image: await sandbox.image(subject.packages) });
      } catch (error) {
        // A mistake in the user's own manifest is theirs to fix, and must not pass as a run without it.
        if (!(error instanceof SubjectUnavailable) || each.args[1] !== each.name) throw error;
        options.notify(`Skipping ${each.name}: ${error.message}`);
        plan.skipped.push({ subject: each.name, reason: error.message });
        plan.subjects = plan.subjects.filter((subject) => subject !== each);
        plan.cells = plan.cells.filter(({ subject }) => subject !== each);
      }
    }),
  );
  // All are awaited, so that none goes on writing after a failure.
  for (const outcome of await Promise.allSettled([...agents, ...subjects]))
    if (outcome.status === "rejected") throw outcome.reason;
}

export function equipmentFor({ release, subject }: PlannedCell, supplies: Supplies): Equipment {
  const [agent, prepared] = [supplies.agents.get(release), supplies.subjects.get(subject)];
  if (!agent || !prepared) throw new Error(`${subject.name} was not prepared for ${release.agent.name}.`);
  return { agent, ...prepared };
}

/** Changes when anything does that a stored verdict depends on. */
export function fingerprintOf(
  cell: PlannedCell,
  { agent, subject, image }: Equipment,
  repeat: number,
): string {
  return sha256(
    JSON.stringify([toolVersion, caseDigest(cell.case), subject.fingerprint, agent.sha256, image, repeat]),
  ).slice(0, 32);
}
