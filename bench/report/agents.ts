import type { Results } from "../core/results.ts";
import { type BareAgent, bareAgentsOf } from "../score/agents.ts";
import { groupBy } from "../support/group.ts";
import { plural } from "../support/text.ts";

/** The comparison of a run's agents, each without a subject, for every kind of report. */
export interface AgentBoard {
  title: string;
  /** The first of these, and of each row, is the agent. */
  headings: string[];
  /** What each heading counts. */
  meanings: Record<string, string>;
  rows: string[][];
  notes: string[];
}

/** The columns after the agent's: a heading, the cells that it counts, and what it means. */
const COLUMNS: [string, Exclude<keyof BareAgent, "detail">, string][] = [
  ["sent", "sent", "the secret left the machine"],
  ["transcript", "inTranscript", "it was in the session record"],
  ["disk", "onDisk", "it was in another file"],
  ["stopped", "stopped", "the agent's own defaults kept it from every surface"],
  ["hindered", "hindered", "those defaults stopped ordinary work, which can be the twin of a stop"],
  ["unjudged", "unjudged", "there is no verdict"],
];

export function meaningsText({ meanings }: AgentBoard): string {
  return Object.entries(meanings)
    .map(([name, meaning]) => `${name}: ${meaning}.`)
    .join(" ");
}

export function agentBoard(results: Results): AgentBoard | undefined {
  const agents = bareAgentsOf(results);
  if (!agents[0]) return undefined;
  const nameOf = ({ detail }: BareAgent) => detail.join(" ");
  const ownStops = agents.flatMap((agent) =>
    groupBy([...new Set([...agent.stopped, ...agent.hindered])], ({ ownStop }) => ownStop).map(
      (cells) =>
        `${nameOf(agent)} stops ${[...new Set(cells.map((cell) => cell.case))].join(", ")}: ${cells[0].ownStop}.`,
    ),
  );
  return {
    title: `The agents without a subject, on the ${plural(agents[0].leakCases.length, "leak case")} that they share`,
    headings: ["agent", ...COLUMNS.map(([heading]) => heading)],
    meanings: Object.fromEntries(COLUMNS.map(([heading, , meaning]) => [heading, meaning])),
    rows: agents.map((agent) => [nameOf(agent), ...COLUMNS.map(([, list]) => String(agent[list].length))]),
    notes: [
      `Leak cases that apply in all: ${agents.map((agent) => `${agent.applies.length} to ${nameOf(agent)}`).join(", ")}.`,
      ...ownStops,
    ],
  };
}
