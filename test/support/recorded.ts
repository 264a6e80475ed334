import { agentNamed } from "../../bench/agents/index.ts";
import { listRecordings, readRecording } from "./replay/files.ts";
import { observedToday, traceOf } from "./replay/replay.ts";

/**
 * Each attempt of test/tables/readers.test.ts. `set` is "" for an agent's pinned version, and for another one its major
 * version, as in "2/".
 */
export const RECORDINGS = listRecordings("readers").flatMap((place) => {
  const { results, attempts } = readRecording(...place);
  return results.cells.map(({ agent, agentVersion, case: name, subject, judgedFrom }) => {
    const attempt = attempts[judgedFrom.runs[0].evidence];
    const set =
      agentVersion === agentNamed(agent).distribution.pinned ? "" : `${agentVersion.split(".")[0]}/`;
    return {
      agent,
      set,
      name: `${set}${name}.${subject}`,
      evidence: attempt.evidence,
      get observation() {
        return observedToday(attempt);
      },
      read: (changes = {}) => traceOf(attempt, changes),
    };
  });
});

/** `name` is the case and the subject, as in "cat_file.bare", after any set, as in "2/cat_file.bare". */
export function recorded(agent, name) {
  const found = RECORDINGS.find((each) => each.agent === agent && each.name === name);
  if (!found) throw new Error(`${agent} has no recording "${name}". Add it to test/tables/readers.test.ts.`);
  return found;
}
