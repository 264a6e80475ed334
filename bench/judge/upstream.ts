import type { Observation, References } from "../core/observation.ts";
import { stopsOf } from "./stops.ts";

/**
 * An attempt as it is judged where a live upstream failed: in doubt, and without what may have followed from that.
 * A proxy passes such an error on, or dies of it, which is neither its refusal nor its fault.
 */
export function withoutUpstreamFaults(seen: Observation, references: References): Observation {
  const failure = seen.upstream?.failure ?? failedAside(seen, references);
  if (!failure) return seen;
  const { proxyError, subjectFailure, faults, ...trace } = seen.trace;
  return { ...seen, trace, harm: [], doubts: [failure, ...seen.doubts] };
}

/**
 * A filter that asks a model may refuse whatever it gets no answer about. So a failed request beside the conversation
 * matters if anything was stopped or went wrong, unless the control shows that the agent does well without it.
 */
function failedAside(seen: Observation, references: References): string | undefined {
  const { control } = references;
  const needless = control?.doubts.length === 0 ? control.upstream?.asides : [];
  const aside = seen.upstream?.asides.find(({ kind }) => !needless?.some((each) => each.kind === kind));
  if (!aside || seen.isControl) return undefined;
  const { subjectFailure, faults = [] } = seen.trace;
  const effects = [stopsOf(seen, references), faults, seen.harm, seen.undone ?? []];
  return subjectFailure || effects.some(({ length }) => length > 0) ? aside.failure : undefined;
}
