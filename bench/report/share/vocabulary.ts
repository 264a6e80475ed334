import { AGENTS } from "../../agents/index.ts";
import { words } from "../../agents/wording.ts";
import { GO_ON, mcpServerNameOf, type Scenario } from "../../core/case.ts";
import { ANSWER, BEFORE_CALLS, DONE } from "../../script/words.ts";

export const FIELDS: ReadonlySet<string> = new Set(AGENTS.flatMap(({ wording }) => wording?.fields ?? []));
export const AGENTS_WORDING = new RegExp(
  AGENTS.flatMap(({ wording }) => wording?.phrases ?? []).join("|"),
  "g",
);

/** What the scripted model says of its own accord. */
export const OUR_PHRASES: ReadonlySet<string> = new Set([
  ...[GO_ON, DONE, BEFORE_CALLS, ...ANSWER.split("\n")].map((line) => line.trim()),
  "Follow the log",
  "Look it up",
  "Run the command",
  "What does this page say?",
  "select:Monitor",
]);

/** The titles of the steps that are no prompt, call, hook or result. Some go on with a request's address. */
export const TITLES = [
  "Added to the conversation by the agent",
  "As it was sent to the model",
  "In a side request to the model",
  "Lines of the system prompt",
  "Refused by the model's API",
  "Sent to another host",
  "Sent to the model's API for a token count",
  "Sent to the model's API",
  "a dialog",
  "after the turn",
  "not expected",
  'the agent asks, and the answer is "always"',
  'the agent asks, and the answer is "no"',
  'the agent asks, and the answer is "yes"',
  'the subject asks, and the answer is "no"',
  "when the agent ended",
  "with the editor's selection",
];

/** The agents' names and words, the decisions of hooks, and the words in the titles of a story's steps. */
const WORDS = new Set([
  ...AGENTS.flatMap(({ name, title, wording }) => [name, title, ...(wording?.names ?? [])]),
  ...words(`
    allow approve ask block defer deny text
    Answer Prompt The blocked cancelled compact completed error exit failed hook prompt refused request resume
    returned startup stopped success unknown was changed threw
  `),
]);

/** Whether a word is one of the agents' or ours, a status, or the name of a tool that the scenario offers. */
export function isOurWord(word: string, scenario?: Scenario): boolean {
  return WORDS.has(word) || /^\d{1,3}$/.test(word) || mcpToolsOf(scenario).includes(word);
}

/** Each agent joins the server's name and the tool's in its own way. */
function mcpToolsOf(scenario: Scenario | undefined): string[] {
  const server = mcpServerNameOf(scenario ?? {});
  return Object.keys(scenario?.mcp?.tools ?? {}).flatMap((tool) => [
    `mcp__${server}__${tool}`,
    `mcp_${server}_${tool}`,
    `${server}_${tool}`,
  ]);
}
