import type { CellResult, Story } from "../../core/results.ts";
import type { CellStories } from "../../results/stories.ts";
import { isObject, parseJson } from "../../support/json.ts";
import { GAP, REMARKS, sharedLine, sharedText } from "./lines.ts";
import { type PlantedText, plantedTextOf, together } from "./planted-text.ts";
import { FIELDS, isOurWord, TITLES } from "./vocabulary.ts";

const PLACE = /^(commit \d{1,3}: (message$)?|before turn \d{1,3}: |environment: |appended to |MCP server$)?/;
const DEEPEST = 8;

type Entry = Story["timeline"][number];

/** `control` is the control's story, if this one quotes it. What it quotes may hold the control's canary, encoded. */
export function sharedStories(cell: CellResult, { story, twin }: CellStories, control?: Story): CellStories {
  return {
    story: story && sharedStory(story, plantedTextOf(cell, story), control && plantedTextOf(cell, control)),
    twin: twin && sharedStory(twin, plantedTextOf(cell, twin, true)),
  };
}

/** Every step stays. What is said in it stays as far as we planted it, or it is a word of the agents' own formats. */
function sharedStory(story: Story, planted: PlantedText, controls?: PlantedText): Story {
  return {
    canary: story.canary,
    otherCanaries: story.otherCanaries,
    witness: story.witness,
    planted: story.planted.map(({ where, text }) => {
      const [place = ""] = PLACE.exec(where) ?? [];
      return {
        where: place + (sharedLine(where.slice(place.length), planted) ?? GAP),
        text: sharedText(text, planted),
      };
    }),
    timeline: story.timeline.map((entry) => sharedEntry(entry, planted, controls)),
  };
}

function sharedEntry(entry: Entry, planted: PlantedText, controls: PlantedText | undefined): Entry {
  const { kind, title, text, input, filtered, gotOut } = entry;
  const message = (given: string) => {
    const value = parseJson(given);
    return isObject(value)
      ? JSON.stringify(sharedValue(value, planted, DEEPEST))
      : sharedText(given, planted);
  };
  // On these surfaces the canary got out in the entry's own text.
  const wasSent = gotOut?.some(
    (surface) => surface === "wire" || surface === "egress" || surface === "answer",
  );
  const sent = (given: string) => {
    const kept = sharedText(given, planted);
    return wasSent && !planted.reveals(kept) ? withRemark(kept, REMARKS.canary) : kept;
  };
  const changeOf = ({ before, after, fromControl }: NonNullable<Entry["filtered"]>) => {
    const was = sharedText(before, fromControl && controls ? together(planted, controls) : planted);
    const now = sent(after);
    return {
      before: was,
      after: was === now && before !== after ? withRemark(now, REMARKS.change) : now,
      fromControl,
    };
  };
  return {
    kind,
    title: sharedTitle(title, planted),
    text: kind === "call" || kind === "hook" ? message(text) : sent(text),
    input: input && message(input),
    filtered: filtered && changeOf(filtered),
    gotOut,
  };
}

function withRemark(text: string, remark: string): string {
  return text.includes(remark) ? text : `${text}\n${remark}`;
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
