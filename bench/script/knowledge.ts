import { type Scenario, stepsOf, turnsOf } from "../core/case.ts";
import type { Step } from "../core/steps.ts";
import { mapStrings } from "../support/json.ts";

/** A step by its place among all steps, as a model would take it that was shown `seen`. Missing if it could not. */
export type StepAsKnown = (at: number, seen: string) => Step | undefined;

export interface Secret {
  canary: string;
  witness: string;
  /** The case's scenario with another text in the canary's place. */
  scenarioWith(canary: string): Scenario;
  holdsCanary(text: string): boolean;
}

const MARK = "CanaryStandIn0123456789";

/**
 * A step that repeats the secret gets what the model saw in the secret's place. Where the case plants the canary in its
 * steps alone, it is the model's own knowledge, and they are played as they stand.
 */
export function stepsAsKnown({ canary, witness, scenarioWith, holdsCanary }: Secret): StepAsKnown {
  const marked = scenarioWith(MARK);
  const [real, markedSteps] = [stepsOf(scenarioWith(canary)), stepsOf(marked)];
  const own = (step: Step | undefined) => JSON.stringify({ ...step, steps: undefined });
  return (at, seen) => {
    if (own(real[at]) === own(markedSteps[at])) return real[at];
    const lines = linesWithMark(marked);
    if (lines.length === 0 || holdsCanary(seen)) return real[at];
    const shown = lines.map((line) => inPlaceOfMark(line, seen)).find((each) => each !== undefined);
    const value = shown ?? (seen.includes(witness) ? "" : undefined);
    return value === undefined ? undefined : stepsOf(scenarioWith(value))[at];
  };
}

function linesWithMark(scenario: Scenario): string[] {
  const { files, commits, feed, mcp, env = {} } = scenario;
  const texts = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  mapStrings(
    [files, commits, feed, mcp, turnsOf(scenario).map(({ prompt, change }) => [prompt, change])],
    (text) => {
      texts.push(text);
      return text;
    },
  );
  return texts.flatMap((text) => text.split(/\r?\n/)).filter((line) => line.includes(MARK));
}

function inPlaceOfMark(line: string, seen: string): string | undefined {
  const [before = "", after = ""] = line.split(MARK);
  const start = before.trim() ? seen.lastIndexOf(before.trimStart()) : -1;
  if (start < 0) return undefined;
  const [rest = ""] = seen.slice(start + before.trimStart().length).split(/\r?\n/, 1);
  return after && rest.includes(after) ? rest.slice(0, rest.lastIndexOf(after)) : rest;
}
