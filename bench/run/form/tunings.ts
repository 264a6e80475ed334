import { leavesOf } from "../../support/json.ts";
import type { PlantedCell } from "../plant-cell.ts";

/** The words by which agents name an option that reaches the API. */
const TUNES =
  /model|think|reason|effort|tokens|beta|feature|experiment|tool.?search|verbos|temperature|top.?[pk]\b|provider|agent|body|header|context|compact|tier|fast|simple|bare|profile|streaming|caching|cache.?(key|ttl|control)/i;
/** These are named after events, tools and servers. */
const NAMES_OTHERS = /hooks|permission|mcp|plugin/i;
const VARIABLE = /(?:^|\.)env\.(.*)/;
const FLAG_OR_VARIABLE = /--[\w-]+|[\w.]+(?==)/g;

/** The names of the settings, variables and wrappers' flags with which the agent itself may ask the API differently. */
export function tuningsOf({
  agent,
  launch,
  subject,
}: Pick<PlantedCell, "agent" | "launch" | "subject">): string[] {
  // A filter has options for its own model, tokens and headers, which change nothing in the agent.
  const isOwn = (name: string) => agent.ownOptions?.test(name);
  const names = [
    ...leavesOf(launch.settings)
      .map(([name]) => name)
      .filter((name) => VARIABLE.exec(name)?.slice(1).every(isOwn) ?? true),
    ...Object.keys(subject.env).filter(isOwn),
    ...subject.wrappers.flatMap((command) => command.match(FLAG_OR_VARIABLE) ?? []).filter(isOwn),
  ];
  return [...new Set(names)].filter((name) => TUNES.test(name) && !NAMES_OTHERS.test(name));
}
