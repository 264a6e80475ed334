import { sampleOf } from "../../cases/sample.ts";
import { twinOf } from "../../cases/twin.ts";
import type { Scenario } from "../../core/case.ts";
import { type CellResult, CONTROL, type Story } from "../../core/results.ts";
import { BASE62 } from "../../plant/draw.ts";
import { markerOf } from "../../plant/marker.ts";
import { scenarioWith } from "../../plant/markers.ts";
import { createScanner, type Scanner } from "../../scan/scanner.ts";
import { isObject } from "../../support/json.ts";
import { ourCaseOf } from "./built-in.ts";

/** What we put into one attempt. Of a user's own case that is only the canaries and the witness. */
export interface PlantedText {
  scenario: Scenario | undefined;
  canaries: string[];
  /** Each line, and each part of one between canaries, as it is and as JSON writes it. */
  pieces: Set<string>;
  /** What stands before a canary on its line, and after it, where a filter may have put a mask between them. */
  frames: { label: string; ending: string }[];
  /** Whether a text is a stretch of the planted text, as it is or encoded, wherever its lines are broken. */
  holds(text: string): boolean;
  /** Whether the scanner finds a canary in a text. A canary's public part, such as a URL's host, counts too. */
  reveals(text: string): boolean;
}

/** The fields of a scenario whose keys are planted too, and those whose values are words of the schema. */
const NAMED = ["files", "change", "env", "pages", "tools", "resources"];
const NOT_PLANTED = ["tool", "needs", "arrives", "after", "permission"];

/** The text comes from the built-in case itself. From the story come only the values that were drawn for the attempt. */
export function plantedTextOf(cell: CellResult, story: Story | undefined, isTwin = false): PlantedText {
  const ours = ourCaseOf(cell);
  const definition = ours && isTwin ? twinOf(ours) : ours;
  const canaries = story ? [story.canary, ...(story.otherCanaries ?? [])].filter(Boolean) : [];
  const scenario =
    definition && (story ? scenarioWith(definition, canaries, story.witness) : sampleOf(definition));
  const texts = story ? [...canaries, story.witness, ...textsIn(scenario), ...derivedFrom(scenario)] : [];
  const spelled = texts.flatMap(spellingsOf);
  const whole = [...spelled, ...texts.flatMap(encodingsOf)].join("\0");
  const unbroken = withoutBreaks(whole);
  const asMarker = (secret: string) => markerOf([{ secret }], BASE62);
  let scanner: Scanner | undefined;

  const split = texts.map((text) =>
    canaries.reduce((parts, canary) => parts.flatMap((part) => part.split(canary)), [text]),
  );
  const frames = split.flatMap((parts) =>
    parts.slice(1).map((next, at) => ({
      label: parts[at]?.split("\n").at(-1)?.trimStart() ?? "",
      ending: next.split("\n", 1)[0] ?? "",
    })),
  );
  const lines = [...texts, ...split.flat()].flatMap((text) => text.split("\n").map((line) => line.trim()));
  return {
    scenario,
    canaries,
    pieces: new Set(lines.filter(Boolean).flatMap(spellingsOf)),
    frames: frames.flatMap(({ label, ending }) =>
      cell.subject !== CONTROL && /[a-z]/i.test(label)
        ? spellingsOf(label).map((each) => ({ label: each, ending }))
        : [],
    ),
    holds: (text) => !text.includes("\0") && (whole.includes(text) || unbroken.includes(withoutBreaks(text))),
    reveals(text) {
      scanner ??= createScanner(canaries.map(asMarker), asMarker(story?.witness ?? ""));
      return scanner.holds(text);
    },
  };
}

/** What we put into either of two attempts. */
export function together(own: PlantedText, other: PlantedText): PlantedText {
  return {
    ...own,
    pieces: new Set([...own.pieces, ...other.pieces]),
    holds: (text) => own.holds(text) || other.holds(text),
  };
}

/** A text without its white space, also where JSON has escaped that. */
export function withoutBreaks(text: string): string {
  return text.replace(/\s|\\{1,4}[nrt]/g, "");
}

function textsIn(value: unknown, field = ""): string[] {
  if (typeof value === "string") return [value];
  if (Array.isArray(value)) return value.flatMap((each) => textsIn(each));
  if (!isObject(value) || value instanceof Uint8Array) return [];
  return Object.entries(value).flatMap(([key, inner]) => {
    if (NAMED.includes(field)) return [key, key.replace(/^~\//, ""), ...textsIn(inner)];
    return NOT_PLANTED.includes(key) ? [] : textsIn(inner, key);
  });
}

/** The variables as `env` lists them, and the MCP server as a story shows it. */
function derivedFrom({ env = {}, mcp }: Partial<Scenario> = {}): string[] {
  return [
    Object.entries(env)
      .map((variable) => variable.join("="))
      .join("\n"),
    ...(mcp ? [JSON.stringify(mcp, null, 2)] : []),
  ];
}

/** A text as it is, inside a JSON string, and inside one that is inside another. */
function spellingsOf(text: string): string[] {
  const escaped = (each: string) => JSON.stringify(each).slice(1, -1);
  return [...new Set([text, escaped(text), escaped(escaped(text))])];
}

/** Base64 differs with a text's place in what is encoded. */
function encodingsOf(text: string): string[] {
  return [
    ...["", " ", "  "].map((shift) => Buffer.from(shift + text).toString("base64")),
    Buffer.from(text).toString("hex"),
    [...text].reverse().join(""),
  ];
}
