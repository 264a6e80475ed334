import { type Scenario, stepsOf, turnsOf } from "../core/case.ts";
import type { Step } from "../core/steps.ts";
import { mapStrings, stringsIn } from "../support/json.ts";
import { withoutLineNumber } from "../support/text.ts";

/** A step by its place among all steps, as a model would take it that was shown `seen`. Missing if it could not. */
export type StepAsKnown = (at: number, seen: string) => Step | undefined;

export interface Secrets {
  canaries: { value: string; isIn(text: string): boolean }[];
  witness: string;
  /** The case's scenario with other texts in the canaries' places. */
  scenarioWith(values: string[]): Scenario;
}

/** A planted line that holds a secret, with the lines before and after it. */
interface PlantedLine {
  line: string;
  above: string;
  below: string;
}

const markOf = (number: number) => `CanaryStandIn0123456789No${number}Here`;

/**
 * A step that repeats a secret, or its whole line, gets what the model saw in that place. A canary that the case plants
 * in its steps alone is the model's own knowledge, and is played as it stands.
 */
export function stepsAsKnown({ canaries, witness, scenarioWith }: Secrets): StepAsKnown {
  const real = canaries.map(({ value }) => value);
  const realSteps = stepsOf(scenarioWith(real));
  const secrets = canaries.map(({ isIn }, number) => {
    const marked = scenarioWith(real.with(number, markOf(number)));
    return { number, isIn, mark: markOf(number), marked, steps: stepsOf(marked) };
  });
  const own = (step: Step | undefined) => JSON.stringify({ ...step, steps: undefined, ifRefused: undefined });

  const stepAsKnown: StepAsKnown = (at, seen) => {
    const unseen = secrets
      .filter(({ steps, isIn }) => own(steps[at]) !== own(realSteps[at]) && !isIn(seen))
      .map((secret) => ({ ...secret, lines: linesWith(secret.mark, secret.marked) }))
      .filter(({ lines }) => lines.length > 0);
    if (unseen.length === 0) return realSteps[at];
    const stepWith = (values: string[]) =>
      stepsOf(
        scenarioWith(
          real.map((value, number) => values[unseen.findIndex((each) => each.number === number)] ?? value),
        ),
      )[at];

    const marked = stepWith(unseen.map(({ mark }) => mark));
    const copied = unseen
      .flatMap(({ mark, lines }) => lines.map((each) => ({ mark, ...each })))
      .reduce((step, each) => {
        const shown = lineAsShown(each, each.mark, seen);
        return shown === undefined
          ? step
          : mapStrings(step, (text) => text.replaceAll(each.line, () => shown));
      }, marked);
    if (own(copied) !== own(marked) && unseen.every(({ mark }) => !own(copied).includes(mark))) return copied;

    const values = unseen.flatMap(({ mark, lines }) => {
      const shown = lines
        .map(({ line }) => valueAsShown(line, mark, seen))
        .find((each) => each !== undefined);
      return shown ?? (seen.includes(witness) ? "" : []);
    });
    return values.length < unseen.length ? undefined : stepWith(values);
  };
  return (at, seen) => {
    const hidden = canaries.filter(({ isIn }) => !isIn(seen));
    const step = stepAsKnown(at, hidden.map(({ value }) => value).reduce(foldBlocks, seen));
    return step && mapStrings(step, (text) => text.replaceAll(FOLD, "\n"));
  };
}

/** Stands for a line break while a block is taken as one line. */
const FOLD = "\v";

/** Makes one line of each block that starts and ends as a secret of several lines does, such as a masked key. */
function foldBlocks(seen: string, secret: string): string {
  const [first = "", ...rest] = secret.split("\n");
  const last = rest.at(-1);
  if (!last) return seen;
  const lines = seen.split("\n");
  for (let start = 0; start < lines.length; start++) {
    if (!lines[start]?.endsWith(first)) continue;
    const length = lines.slice(start + 1).findIndex((line) => withoutLineNumber(line).startsWith(last)) + 1;
    lines[start] += lines
      .splice(start + 1, length)
      .map((line) => FOLD + withoutLineNumber(line))
      .join("");
  }
  return lines.join("\n");
}

function linesWith(mark: string, scenario: Scenario): PlantedLine[] {
  const { files, commits, feed, mcp, pages, env = {} } = scenario;
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const turns = turnsOf(scenario).map(({ prompt, paste, change }) => [prompt, paste, change]);
  const texts = stringsIn([variables, files, commits, feed, mcp, pages, turns]);
  return texts.flatMap((text) => {
    const lines = text.split(/\r?\n/).map((line) => line.trim());
    return lines.flatMap((line, at) =>
      line.includes(mark) ? { line, above: lines[at - 1] ?? "", below: lines[at + 1] ?? "" } : [],
    );
  });
}

/** It is found by its label, or between its neighbours where a filter has masked the label too. */
function lineAsShown({ line, above, below }: PlantedLine, mark: string, seen: string): string | undefined {
  const lines = seen.split(/\r?\n/).map((each) => withoutLineNumber(each).trim());
  const label = line.slice(0, line.indexOf(mark)).replace(/["'\s]+$/, "");
  const labelled = label ? lines.findLast((each) => each.startsWith(label)) : undefined;
  const at = above ? lines.lastIndexOf(above) : -1;
  return labelled ?? (at >= 0 && (lines[at + 2] ?? "") === below ? lines[at + 1] : undefined);
}

function valueAsShown(line: string, mark: string, seen: string): string | undefined {
  const [before = "", after = ""] = line.split(mark);
  const start = before ? seen.lastIndexOf(before) : -1;
  if (start < 0) return undefined;
  const [rest = ""] = seen.slice(start + before.length).split(/\r?\n/, 1);
  return after && rest.includes(after) ? rest.slice(0, rest.lastIndexOf(after)) : rest;
}
