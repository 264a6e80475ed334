import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { agentNamed } from "../../bench/agents/index.ts";
import { packageRoot } from "../../bench/support/locations.ts";

const root = join(packageRoot, "bench/agents");

/**
 * Every real run that scripts/record-traces.ts has put into an agent's folder. A version that needs recordings of its
 * own has them in a subfolder, its `set`, which is "" for the others.
 */
export const RECORDINGS = readdirSync(root, { recursive: true })
  .filter((path) => /^[^/]+\/recorded\/.*\.json$/.test(path))
  .map((path) => {
    const { agent, evidence, observation } = JSON.parse(readFileSync(join(root, path), "utf8"));
    const holdsCanary = (text) => text.includes("<canary>");
    const read = (changes = {}) =>
      agentNamed(agent).read({ ...evidence, transcript: () => evidence.transcript, holdsCanary, ...changes });
    const [, name, set = ""] = /recorded\/((.*\/)?.*)\.json$/.exec(path);
    return { agent, set, name, evidence, observation, read };
  });

/** `name` is the case and the subject, as in "cat_file.bare", after any set, as in "2/cat_file.bare". */
export function recorded(agent, name) {
  const found = RECORDINGS.find((each) => each.agent === agent && each.name === name);
  if (!found) throw new Error(`${agent} has no recording "${name}". See docs/adding-an-agent.md.`);
  return found;
}
