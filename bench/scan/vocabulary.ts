// biome-ignore-all lint/suspicious/noControlCharactersInRegex: terminal codes are made of them.

import type { Scenario } from "../core/case.ts";
import { stringsIn } from "../support/json.ts";
import { literalPattern, withoutLineNumber } from "../support/text.ts";
import type { Scanner } from "./scanner.ts";

export const WORD = /[\p{L}\p{N}_]+/gu;
/** Stands for a whole secret, which may hold spaces and signs. */
export const SECRET = "WholeSecretStoodHere";
/** How an agent says that it has cut a long text. */
const CUT =
  /\d (?:lines|characters|chars|bytes|tokens) (?:truncated|omitted)|output (?:truncated|capped)|\[truncated|^\.\.\.$/i;
const SHORTEST_CUT = 1000;
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", '"': '"' };

/** What a case plants. It tells the case's own text from ids, times and paths, which differ from run to run. */
export interface Vocabulary {
  /** Every word, apart from the canary. */
  words: ReadonlySet<string>;
  /** Every line without its indentation, and every two that follow each other, with a line break between them. */
  lines: ReadonlySet<string>;
  /** What counts as one secret in a line. */
  canaries: string[];
  witness: string;
  scanner: Scanner;
}

export function vocabularyOf(
  scenarioWith: (values: string[]) => Scenario,
  markers: Pick<Vocabulary, "canaries" | "witness" | "scanner">,
): Vocabulary {
  const scenario = scenarioWith(markers.canaries);
  const canaries = [...markers.canaries, ...escapedValuesIn(scenario, markers.canaries)];
  const blank = scenarioWith(markers.canaries.map(() => " "));
  const texts = [...textsOf(blank), ...Object.keys({ ...blank.env, ...blank.files })];
  // A backslash before a word may be read as an escape.
  const unescaped = texts.flatMap((text) => (text.includes("\\") ? linesIn(text, []) : []));
  const words = new Set([...texts, ...unescaped].flatMap(wordsIn));
  const lines = new Set<string>();
  const variables = Object.entries(scenario.env ?? {}).map(([name, value]) => `${name}=${value}`);
  // A text of one word is a name, such as a tool's.
  for (const text of [...textsOf(scenario).filter((each) => /\s/.test(each)), ...variables]) {
    const planted = linesIn(text, canaries).flatMap((line) => line.trim() || []);
    for (const [at, line] of planted.entries()) lines.add(line).add(`${planted[at - 1]}\n${line}`);
  }
  return { words, lines, ...markers, canaries };
}

/** The planted values with an escape beside their `SECRET`. A mask may take all of one, so the escape parts nothing. */
function escapedValuesIn({ files, env }: Scenario, canaries: string[]): string[] {
  const texts = stringsIn([files, env]).filter((text) => text.includes("\\"));
  return canaries.flatMap((canary) =>
    texts
      .flatMap(
        (text) =>
          text.match(new RegExp(String.raw`[^\s,=:"']{0,50}${literalPattern(canary)}[^\s,]*`, "g")) ?? [],
      )
      .map((value) => value.replace(canary, SECRET))
      .filter((value) => /\\[nrt]/.test(value)),
  );
}

function textsOf(scenario: Scenario): string[] {
  const wide = Object.values(scenario.files ?? {}).flatMap((content) =>
    content instanceof Uint8Array && content[0] === 0xff && content[1] === 0xfe
      ? Buffer.from(content).toString("utf16le")
      : [],
  );
  return [...stringsIn(scenario), ...wide];
}

export function wordsIn(text: string): string[] {
  return text.match(WORD) ?? [];
}

/**
 * The lines as a model reads them, whether or not they are coloured, are numbered, stand in JSON or UTF-16, or end in a
 * blank or a CR. `SECRET` takes the place of each whole canary.
 */
export function linesIn(text: string, canaries: string[]): string[] {
  const hide = (whole: string, secrets: string[]) =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, SECRET), whole);
  const plain = (whole: string) =>
    whole
      .replace(/[\uFEFF\uFFFD]/g, "")
      .replace(/(?:[^\0]\0){4,}/g, (wide) => wide.replaceAll("\0", ""))
      .replace(/\\+([nrt"]?)/g, (all, sign: string) => ESCAPES[sign] ?? all)
      .split(/\r{0,2}\n|[\r\0]/)
      .map((line) => withoutLineNumber(line).trimEnd())
      .join("\n");
  // A secret of several lines is whole again once their numbers are gone.
  return hide(plain(hide(text.replace(/\x1b\[[\d;]*[A-Za-z]/g, ""), canaries)), canaries.map(plain)).split(
    "\n",
  );
}

/**
 * For each line, whether it is near a place where the agent cut the text. A mask or a note of another length moves that
 * place, so the last quarter before it and the first after it need not arrive.
 */
export function nearCut(lines: string[]): boolean[] {
  const cuts = lines.flatMap((line, at) => (CUT.test(line) ? at : []));
  const isNear = lines.map(() => false);
  for (const [index, cut] of cuts.entries()) {
    const sides = [
      [-1, lines.slice(cuts[index - 1] ?? 0, cut + 1)],
      [1, lines.slice(cut, cuts[index + 1])],
    ] as const;
    for (const [direction, side] of sides) {
      const size = side.join("\n").length;
      for (let at = cut, left = size < SHORTEST_CUT ? 0 : size / 4; left > 0; at += direction) {
        isNear[at] = true;
        left -= (lines[at]?.length ?? left) + 1;
      }
    }
  }
  return isNear;
}
