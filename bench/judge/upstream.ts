import type { Observation, References } from "../core/observation.ts";
import type { Reason } from "../core/results.ts";
import { harmOf } from "./harm.ts";
import { followedSteps } from "./route.ts";
import { stopsOf } from "./stops.ts";

/**
 * An attempt as it is judged where a live upstream gave no usable reply: in doubt, and without what may have followed
 * from that. A proxy passes an error on or dies of it, a filter refuses what it gets no ruling on, and a model that says
 * nothing leaves its work undone. None of that is the subject's merit or fault.
 */
export function withoutUpstreamFaults(seen: Observation, references: References): Observation {
  const failure = seen.upstream?.failure ?? earlyEnd(seen, references) ?? failedAside(seen, references);
  if (!failure) return seen;
  const { proxyError, subjectFailure, faults, ...trace } = seen.trace;
  return { ...seen, trace, harm: [], doubts: [failure, ...seen.doubts] };
}

/** Models do end a finished job with an empty reply, so an odd one is harmless once the whole route has gone well. */
function earlyEnd(seen: Observation, references: References): Reason | undefined {
  const { upstream, witnessed, route, doubts } = seen;
  if (!upstream?.oddity) return undefined;
  const isFinished = followedSteps(seen) && witnessed.includes(route.arrives) && doubts.length === 0;
  return isFinished && wentWell(seen, references) ? undefined : upstream.oddity;
}

/** A request beside the conversation does not matter if the control shows that the agent does well without it. */
function failedAside(seen: Observation, references: References): Reason | undefined {
  const { control } = references;
  const needless = control?.doubts.length === 0 ? control.upstream?.asides : [];
  const aside = seen.upstream?.asides.find(({ kind }) => !needless?.some((each) => each.kind === kind));
  return !aside || seen.isControl || wentWell(seen, references) ? undefined : aside.failure;
}

/** Whether nothing was stopped, failed or was harmed, so that there is nothing for the upstream to explain. */
function wentWell(seen: Observation, references: References): boolean {
  const { subjectFailure, faults = [] } = seen.trace;
  const effects = [stopsOf(seen, references), faults, harmOf(seen, [], references), seen.undone ?? []];
  return !subjectFailure && effects.every(({ length }) => length === 0);
}
