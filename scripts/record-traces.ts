// Records real runs for the unit tests of the trace readers and the judge:
//   node dist/scripts/record-traces.js FOLDER FLAGS...
// Each cell of the matrix that the flags select becomes FOLDER/CASE.SUBJECT.json, with its canaries replaced.

import { join } from "node:path";
import type { AgentEvidence } from "../bench/agents/agent.ts";
import { AGENTS } from "../bench/agents/index.ts";
import { parseOptions } from "../bench/cli/flags.ts";
import { readObservation } from "../bench/results/observations.ts";
import { readStory } from "../bench/results/read.ts";
import { run } from "../bench/run/run.ts";
import { mapStrings } from "../bench/support/json.ts";
import { writeJson } from "../bench/support/write.ts";
import { createScratch } from "../bench/system/scratch.ts";

const [target = "", ...flags] = process.argv.slice(2);

const read: (Omit<AgentEvidence, "transcript"> & { transcript: string })[] = [];
for (const agent of AGENTS) {
  const original = agent.read;
  agent.read = (evidence) => {
    // A transcript can hold the system prompt, so it is recorded only for a reader that asks for it.
    // The same goes for events that repeat it.
    const lines = evidence.lines.filter((line) => !line.includes('"role":"developer"'));
    const kept = { ...evidence, lines, transcript: "" };
    read.push(kept);
    return original({ ...evidence, transcript: () => (kept.transcript = evidence.transcript()) });
  };
}

await using scratch = await createScratch();
// In a container, no path of this machine reaches the recording.
const { results, folder } = await run({
  ...parseOptions(flags),
  sandbox: "podman",
  attempts: 1,
  out: scratch.path,
});
for (const cell of results.cells) {
  const story = await readStory(folder, cell);
  if (!story) continue;
  const canaries = [story.canary, ...(story.otherCanaries ?? [])].flatMap(spellingsOf);
  // A harmless case has no canary to tell its cells apart by, so it can be recorded with one subject only.
  const evidence = read.find(({ scenario }) =>
    (cell.kind === "leak" ? canaries : [story.witness]).some((each) =>
      JSON.stringify(scenario).includes(each),
    ),
  );
  const observation = await readObservation(folder, cell.evidence);
  const findings = observation.findings.map((each) => ({
    ...each,
    excerpt: { before: "", match: story.canary, after: "" },
  }));
  const recording = {
    agent: cell.agent,
    version: cell.agentVersion,
    evidence,
    observation: { ...observation, findings },
  };
  const file = join(target, `${cell.case}.${cell.subject}.json`);
  await writeJson(
    file,
    mapStrings(recording, (text) => canaries.reduce((rest, each) => rest.replaceAll(each, "<canary>"), text)),
  );
  console.log(`${file}: ${cell.verdict}`);
}

/** A value as it is, in a JSON string and in a URL. */
function spellingsOf(value: string): string[] {
  return [value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)];
}
