import type { AgentRelease } from "../agents/install.ts";
import { builtInCases, type LoadedCase, selectCases } from "../cases/load.ts";
import { sampleOf } from "../cases/sample.ts";
import { pick } from "../manifest/pick.ts";
import { SCRIPTED } from "../model/model.ts";
import { selectSubjects } from "../subjects/load.ts";
import type { LoadedSubject } from "../subjects/prepared.ts";
import { sha256 } from "../support/digest.ts";
import { cellId, type PlannedCell } from "./cells.ts";
import { checkOptions, type RunOptions, withDefaults } from "./options.ts";
import { selectReleases } from "./releases.ts";

export interface Plan {
  /** All that were selected, in this shard or another. */
  cases: LoadedCase[];
  /** The control first. */
  subjects: LoadedSubject[];
  skipped: { subject: string; reason: string }[];
  releases: AgentRelease[];
  /** This shard's cells. A control comes before the cells that are measured against it. */
  cells: PlannedCell[];
  /** The cells in which subjects show that they work at all, before their misses count. */
  probes: PlannedCell[];
  digest: string;
}

export async function makePlan(options: RunOptions, signal: AbortSignal): Promise<Plan> {
  checkOptions(options);
  const { models, repeat, failOn } = withDefaults(options);
  const cases = await selectCases(options.cases?.length ? options.cases : ["all"]);
  const selected = await selectSubjects(options);
  const subjects = selected.filter(({ unavailable }) => !unavailable);
  const releases = await selectReleases(options, signal).catch((error: unknown) => {
    if (signal.aborted) return [];
    throw error;
  });

  const shapesOf = ({ kind }: LoadedCase) =>
    options.shapes?.length && kind !== "harmless" ? [...new Set(options.shapes)] : [undefined];
  // A group is one control with its subjects. Shards take whole groups, so that each can judge its own cells.
  const groups = releases.flatMap((release) =>
    models.flatMap((model) =>
      cases.flatMap((each) =>
        shapesOf(each).map((shape) =>
          subjects.map((subject) => ({ case: each, subject, release, model, shape })),
        ),
      ),
    ),
  );
  const { index, total } = options.shard ?? { index: 1, total: 1 };
  const known = await builtInCases();
  const probes = releases.flatMap((release) =>
    subjects.flatMap((subject) => {
      const claim = subject.claims[release.agent.name];
      const [claimed] = claim ? pick(claim.case, [...cases, ...known], "case") : [];
      return claimed ? { case: claimed, subject, release, model: SCRIPTED, shape: claim?.shape } : [];
    }),
  );
  return {
    cases,
    subjects,
    skipped: selected.flatMap(({ name, unavailable }) =>
      unavailable ? { subject: name, reason: unavailable } : [],
    ),
    releases,
    cells: groups.filter((_, at) => at % total === index - 1).flat(),
    probes,
    digest: sha256(JSON.stringify([groups.flat().map(cellId), cases.map(caseDigest), repeat, failOn])),
  };
}

export function caseDigest(each: LoadedCase): string {
  return sha256(JSON.stringify([each.kind, each.shape, each.declare, each.versions, sampleOf(each)]));
}
