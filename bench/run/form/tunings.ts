import { leavesOf } from "../../support/json.ts";
import type { PlantedCell } from "../plant-cell.ts";

/** The words by which agents name an option that reaches the API. */
const TUNES =
  /model|think|reason|effort|tokens|beta|feature|experiment|tool.?search|verbos|temperature|top.?[pk]\b|provider|agent|body|header|context|compact|tier|fast|simple|bare|profile|stream|caching|cache.?(key|ttl|control)/i;
/** These are named after events, tools and servers. */
const NAMES_OTHERS = /hooks|permission|mcp|plugin/i;
const FLAG_OR_VARIABLE = /--[\w-]+|[\w.]+(?==)/g;

/** The names of the settings, variables and wrappers' flags with which the agent itself may ask the API differently. */
export function tuningsOf({ launch, subject }: Pick<PlantedCell, "launch" | "subject">): string[] {
  const names = [
    ...leavesOf([launch.settings, subject.env]).map(([name]) => name),
    ...subject.wrappers.flatMap((command) => command.match(FLAG_OR_VARIABLE) ?? []),
  ];
  return [...new Set(names)].filter((name) => TUNES.test(name) && !NAMES_OTHERS.test(name));
}
