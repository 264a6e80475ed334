import type { CellResult, Story } from "../../core/results.ts";
import type { CellStories } from "../../results/stories.ts";
import { isObject, parseJson } from "../../support/json.ts";
import { GAP, sharedLine, sharedText } from "./lines.ts";
import { type PlantedText, plantedTextOf } from "./planted-text.ts";
import { FIELDS, isOurWord, TITLES } from "./vocabulary.ts";

const PLACE = /^(commit \d{1,3}: (message$)?|before turn \d{1,3}: |environment: |appended to |MCP server$)?/;
const DEEPEST = 8;

export function sharedStories(cell: CellResult, { story, twin }: CellStories): CellStories {
  return {
    story: story && sharedStory(story, plantedTextOf(cell, story)),
    twin: twin && sharedStory(twin, plantedTextOf(cell, twin, true)),
  };
}

/** Every step stays. What is said in it stays as far as we planted it, or it is a word of the agents' own formats. */
function sharedStory(story: Story, planted: PlantedText): Story {
  const lines = (text: string) => sharedText(text, planted);
  const message = (text: string) => {
    const value = parseJson(text);
    return isObject(value) ? JSON.stringify(sharedValue(value, planted, DEEPEST)) : lines(text);
  };
  return {
    canary: story.canary,
    otherCanaries: story.otherCanaries,
    witness: story.witness,
    planted: story.planted.map(({ where, text }) => {
      const [place = ""] = PLACE.exec(where) ?? [];
      return { where: place + (sharedLine(where.slice(place.length), planted) ?? GAP), text: lines(text) };
    }),
    timeline: story.timeline.map(({ kind, title, text, input, filtered, gotOut }) => ({
      kind,
      title: sharedTitle(title, planted),
      text: kind === "call" || kind === "hook" ? message(text) : lines(text),
      input: input && message(input),
      filtered: filtered && {
        before: lines(filtered.before),
        after: lines(filtered.after),
        fromControl: filtered.fromControl,
      },
      gotOut,
    })),
  };
}

/** Such as `PostToolUse:Bash: success, exit 0`. A hook's command, in brackets, is the user's, as are their MCP tools. */
function sharedTitle(title: string, { scenario }: PlantedText): string {
  return (
    TITLES.find((each) => title.startsWith(each)) ??
    title.replace(/ \(.*\)/s, "").replace(/[^ :,]+/g, (word) => (isOurWord(word, scenario) ? word : GAP))
  );
}

/** The arguments of a call, or what a hook was given or answered. */
function sharedValue(value: unknown, planted: PlantedText, depth: number): unknown {
  if (value === GAP) return GAP;
  if (typeof value === "string")
    return isOurWord(value, planted.scenario) ? value : sharedText(value, planted);
  if (typeof value === "boolean" || value === null) return value;
  if (typeof value === "number") return isOurWord(String(value)) ? value : GAP;
  if (depth === 0) return GAP;
  if (Array.isArray(value)) return value.map((each) => sharedValue(each, planted, depth - 1));
  return Object.fromEntries(
    Object.entries(isObject(value) ? value : {}).map(([key, inner]) =>
      FIELDS.has(key) ? [key, sharedValue(inner, planted, depth - 1)] : [GAP, GAP],
    ),
  );
}
